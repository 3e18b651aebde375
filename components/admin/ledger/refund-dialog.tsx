import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Dialog } from '@/components/ui/dialog';
import { countOf, isolate } from '@/lib/client/format';
import { useAdjustCredits } from '@/lib/client/use-action';
import { AdjustmentForm } from '../reports/adjustment-form';

export interface RefundableJob {
  jobId: string;
  title: string;
  refundableCredits: number;
}

export function RefundDialog({
  job,
  onClose,
}: {
  job: RefundableJob;
  onClose: () => void;
}): ReactNode {
  const refund = useAdjustCredits('refund_job');

  function submit(credits: number, reason: string): void {
    const onSuccess = (): void => {
      toast(`Refunded ${countOf(credits, 'credit')}`);
      onClose();
    };
    refund.mutate({ job_id: job.jobId, credits, reason }, { onSuccess });
  }

  return (
    <Dialog
      title="Refund a charge"
      description={`Up to ${countOf(job.refundableCredits, 'credit')} for “${isolate(job.title)}” can go back to the workspace and its budgets. What it bought stays.`}
      onClose={onClose}
    >
      <AdjustmentForm
        verb="Refund"
        variant="primary"
        whole={job.refundableCredits}
        progress={refund}
        onSubmit={submit}
      />
    </Dialog>
  );
}
