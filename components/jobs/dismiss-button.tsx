import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import { useAction } from '@/lib/client/use-action';

interface DismissButtonProps {
  jobIds: string[];
  label?: string;
}

export function DismissButton({ jobIds, label = 'Dismiss' }: DismissButtonProps): ReactNode {
  const one = useAction('dismiss_job', 'list_jobs', 'list_candidates', 'inspect_generation_job');
  const all = useMutation({
    mutationFn: () => Promise.all(jobIds.map((jobId) => one.mutateAsync({ job_id: jobId }))),
    onError: toastError,
  });
  return (
    <Button variant="ghost" size="small" busy={all.isPending} onClick={() => all.mutate()}>
      {label}
    </Button>
  );
}
