import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import { useAction } from '@/lib/client/use-action';

export function DismissButton({ jobId }: { jobId: string }): ReactNode {
  const dismiss = useAction(
    'dismiss_job',
    'list_jobs',
    'list_candidates',
    'inspect_generation_job',
  );
  return (
    <Button
      variant="ghost"
      size="small"
      busy={dismiss.isPending}
      onClick={() => dismiss.mutate({ job_id: jobId }, { onError: toastError })}
    >
      Dismiss
    </Button>
  );
}
