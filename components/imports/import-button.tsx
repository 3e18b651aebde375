'use client';

import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useCanEdit } from '@/lib/client/session';
import type { Flow } from '@/lib/series/flow.contract';
import { ImportDialog } from './import-dialog';

interface ImportButtonProps {
  /** Without one, the import makes one. */
  flow?: Flow;
  /** The episode that the file is a new draft of. */
  episodeId?: string;
  variant?: 'primary' | 'secondary';
}

/** Viewers get no button. */
export function ImportButton({ flow, episodeId, variant }: ImportButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCanEdit()) return null;
  return (
    <>
      <Button variant={variant} icon={FileUp} onClick={() => setOpen(true)}>
        Import
      </Button>
      {isOpen && <ImportDialog flow={flow} episodeId={episodeId} onClose={() => setOpen(false)} />}
    </>
  );
}
