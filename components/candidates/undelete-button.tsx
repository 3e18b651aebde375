import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import { useAction } from '@/lib/client/use-action';
import type { Candidate } from '@/lib/generation/candidate.contract';

export function UndeleteButton({ candidate }: { candidate: Candidate }): ReactNode {
  const { number, image } = candidate;
  const undelete = useAction('undelete_picture', 'list_candidates');
  return (
    <Button
      size="small"
      aria-label={`Bring back option ${number}`}
      busy={undelete.isPending}
      onClick={() =>
        undelete
          .mutateAsync({ uri: image.uri })
          .then(() => toast(`Option ${number} is back under Discarded`), toastError)
      }
    >
      Bring back
    </Button>
  );
}
