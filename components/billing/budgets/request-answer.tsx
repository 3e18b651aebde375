import { CircleCheck, CircleX, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { countOf } from '@/lib/client/format';
import type { BudgetRequest } from '@/lib/credits/budget.contract';

const ICONS = {
  pending: <Clock className="size-4 text-muted" />,
  approved: <CircleCheck className="size-4 text-accent-ink" />,
  declined: <CircleX className="size-4 text-danger" />,
};

function verdictOf({ status, approvedCredits = 0, decidedBy }: BudgetRequest): string {
  if (status === 'pending') return 'Waiting for an answer';
  if (status === 'approved') return `${countOf(approvedCredits, 'credit')} approved`;
  // A request lapses by itself when its key or its budget goes.
  return decidedBy ? 'Declined' : 'Closed';
}

export function RequestAnswer({ request }: { request: BudgetRequest }): ReactNode {
  const { status, decidedBy, decidedAt, answer } = request;
  return (
    <div className="flex gap-2 leading-5">
      <span className="mt-0.5 shrink-0">{ICONS[status]}</span>
      <div className="min-w-0">
        <p className="text-muted">
          <span className="font-medium text-ink">{verdictOf(request)}</span>
          {decidedBy && ' by '}
          <bdi>{decidedBy}</bdi> {decidedAt && <Age time={decidedAt} />}
        </p>
        {answer && (
          <p dir="auto" className="mt-0.5">
            {answer}
          </p>
        )}
      </div>
    </div>
  );
}
