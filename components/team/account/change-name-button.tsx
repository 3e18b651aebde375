import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { NameDialog } from '@/components/ui/name-dialog';
import { call } from '@/lib/client/call';

export function ChangeNameButton({ current }: { current: string }): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="small" className="ml-auto" onClick={() => setOpen(true)}>
        Change name
      </Button>
      {isOpen && (
        <NameDialog
          title="Change your name"
          description="It is shown beside your edits and purchases."
          label="Name"
          initial={current}
          action="Save"
          onSubmit={(name) => call('change_name', { name }).then(() => router.refresh())}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
