import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import { useAction } from '@/lib/client/use-action';
import { SHOWING_DELETION } from './delete-dialog';

/** `number` is the picture's option number, if it is a candidate. */
export function UndeleteButton({ uri, number }: { uri: string; number?: number }): ReactNode {
  const undelete = useAction('undelete_picture', ...SHOWING_DELETION);
  const done = number ? `Option ${number} is back under Discarded` : 'The picture is back';
  return (
    <Button
      size="small"
      aria-label={`Bring back ${number ? `option ${number}` : 'the picture'}`}
      busy={undelete.isPending}
      onClick={() => undelete.mutateAsync({ uri }).then(() => toast(done), toastError)}
    >
      Bring back
    </Button>
  );
}
