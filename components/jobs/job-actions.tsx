import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Inspection } from '@/lib/client/recoveries';
import { useCanEdit, useEntries, useSession } from '@/lib/client/session';
import { DismissButton } from './dismiss-button';
import { GiveUpButton } from './give-up-button';
import { RecoveryButton } from './recovery-button';

/** Only what can be done with the job now. */
export function JobActions({ inspection }: { inspection: Inspection }): ReactNode {
  const { viewer, recoveries } = useSession();
  const { job, actions, dismissed } = inspection;
  const { jobId, status } = job;
  const decision = useEntries(recoveries).find((entry) => entry.jobId === jobId);
  if (!useCanEdit()) return null;

  if (decision?.state.is === 'unanswered') {
    return (
      <Notice tone="warning">
        The studio did not answer. Your request may have arrived: trying again finds it, and never
        buys it a second time.
        <div className="mt-2 flex gap-2">
          <Button size="small" onClick={() => void recoveries.resume(jobId)}>
            Try again
          </Button>
          <Button variant="ghost" size="small" onClick={() => recoveries.dismiss(jobId)}>
            Leave it
          </Button>
        </div>
      </Notice>
    );
  }

  const canDismiss =
    status === 'failed' && !dismissed && !job.result && !job.imageDeleted && !job.retriedAs;
  const canGiveUp = viewer.isAdministrator && (status === 'submitted' || status === 'ambiguous');
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {actions.map((action) => (
        <RecoveryButton key={action.operation} {...{ inspection, action, decision }} />
      ))}
      {canDismiss && <DismissButton jobIds={[jobId]} />}
      {canGiveUp && <GiveUpButton job={job} />}
    </div>
  );
}
