import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button, LinkButton } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { KIND_NAMES, type Transfer } from '@/lib/billing/reports/ledger.contract';
import { formatNumber, isolate } from '@/lib/client/format';
import { useWorkspaceName } from '@/lib/client/namesakes';
import { paths } from '@/lib/client/paths';
import { useCatalog } from '@/lib/client/use-catalog';
import { formatSigned, formatTime } from '../reports/words';
import type { RefundableJob } from './refund-dialog';

const TONES = {
  grant: 'accent',
  refund: 'accent',
  revoke: 'danger',
  capture: 'plain',
  hold: 'plain',
  release: 'plain',
} as const;

interface LedgerRowProps {
  transfer: Transfer;
  timeZone: string;
  onRefund: (job: RefundableJob) => void;
}

function factsOf({ workspaceName, madeBy, job }: Transfer, model: string | undefined): string {
  const buyer = job?.key ? `${isolate(job.key)} for ${isolate(job.member)}` : job?.member;
  const facts = [workspaceName, job?.series, buyer, model, !job && madeBy && `by ${madeBy}`];
  return facts.flatMap((fact) => (fact ? isolate(fact) : [])).join(' · ');
}

function KindBadge({ transfer: { kind, job } }: { transfer: Transfer }): ReactNode {
  if (kind === 'release' && job?.isWrittenOff) return <Badge tone="warning">Write-off</Badge>;
  const isUnusedRest = kind === 'release' && job?.isDelivered;
  return <Badge tone={TONES[kind]}>{isUnusedRest ? 'Unused' : KIND_NAMES[kind]}</Badge>;
}

export function LedgerRow({ transfer, timeZone, onRefund }: LedgerRowProps): ReactNode {
  const { at, kind, credits, balanceChange, reason, madeBy, job } = transfer;
  const workspaceName = useWorkspaceName(transfer.workspaceId, transfer.workspaceName);
  const { labelOf } = useCatalog();
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1.5 px-4 py-3 xl:grid-cols-[5.5rem_minmax(0,1fr)_10.5rem_6rem_6.25rem]">
      <div className="flex">
        <KindBadge transfer={transfer} />
      </div>
      <div className="max-xl:col-span-2 max-xl:row-start-2">
        <p className="font-medium">
          {job ? (
            <Link href={paths.job(job.jobId)} className="hover:text-accent-ink hover:underline">
              <bdi>{job.title}</bdi>
            </Link>
          ) : (
            <bdi>{reason}</bdi>
          )}
        </p>
        {job && kind === 'refund' && (
          <p className="mt-0.5 text-[13px]">
            <bdi>{reason}</bdi>{' '}
            <span className="text-muted">
              by <bdi>{madeBy}</bdi>
            </span>
          </p>
        )}
        {kind === 'release' && job?.isDelivered && (
          <p className="mt-0.5 text-[13px]">Delivered for less than was held</p>
        )}
        <p className="mt-0.5 text-[13px] text-muted">
          {factsOf({ ...transfer, workspaceName }, job && labelOf(job.model))}
        </p>
      </div>
      <time dateTime={at} className="text-[13px] whitespace-nowrap text-muted tabular-nums">
        {formatTime(at, timeZone)}
      </time>
      <p className="text-right whitespace-nowrap tabular-nums">
        {balanceChange === 0 ? (
          <span className="text-[13px] text-muted">
            {formatNumber(credits)} {kind === 'hold' ? 'held' : 'released'}
          </span>
        ) : (
          <span className="font-medium">
            {formatSigned(balanceChange)}
            <span className="sr-only"> credits</span>
          </span>
        )}
      </p>
      {job && (
        <div className="flex justify-end">
          {kind === 'capture' && job.refundableCredits > 0 && (
            <Button size="small" variant="ghost" onClick={() => onRefund(job)}>
              Refund
            </Button>
          )}
          <LinkButton
            variant="ghost"
            size="icon"
            prefetch={false}
            href={paths.ledger({ job_id: job.jobId, timeZone })}
            aria-label="All entries of this job"
            title="All entries of this job"
          >
            <ListFilter />
          </LinkButton>
        </div>
      )}
    </li>
  );
}
