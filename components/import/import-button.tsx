'use client';

import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useCanEdit } from '@/lib/client/session';
import type { Flow } from '@/lib/flows/flow.contract';
import { ImportDialog } from './import-dialog';

/** Without a series, the import makes one. Viewers get no button. */
export function ImportButton({ flow }: { flow?: Flow }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCanEdit()) return null;
  return (
    <>
      <Button icon={FileUp} onClick={() => setOpen(true)}>
        Import
      </Button>
      {isOpen && <ImportDialog flowId={flow?.flowId} onClose={() => setOpen(false)} />}
    </>
  );
}
