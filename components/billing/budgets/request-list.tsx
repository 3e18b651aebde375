import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Link } from '@/components/ui/link';
import { countOf } from '@/lib/client/format';
import { useWorkspaceName } from '@/lib/client/namesakes';
import { paths } from '@/lib/client/paths';
import type { BudgetRequest } from '@/lib/credits/budget.contract';
import { RequestAnswer } from './request-answer';

interface RequestListProps {
  requests: (BudgetRequest & { workspaceName?: string })[];
  /** Shows each request's answer. Off in a list of pending requests. */
  withAnswers?: boolean;
}

function Workspace({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <>
      <bdi>{useWorkspaceName(id, name)}</bdi> ·{' '}
    </>
  );
}

export function RequestList({ requests, withAnswers }: RequestListProps): ReactNode {
  return (
    <ul className="divide-y card">
      {requests.map((request) => (
        <li key={request.approvalId}>
          <Link
            href={paths.approval(request.approvalId)}
            className="flex items-center gap-3 rounded-xl p-4 -outline-offset-2 hover:bg-ink/3"
          >
            <div className="flex min-w-0 flex-1 flex-col gap-1 text-[13px]">
              <p className="text-sm font-medium">
                <bdi>{request.requestedBy}</bdi> asked for {countOf(request.credits, 'credit')}
              </p>
              <p dir="auto" className="line-clamp-2">
                {request.reason}
              </p>
              <p className="text-muted">
                {request.budgetId ? 'On top of a budget' : 'For the balance'} ·{' '}
                {request.workspaceName && (
                  <Workspace id={request.workspaceId} name={request.workspaceName} />
                )}
                <Age time={request.createdAt} />
              </p>
              {withAnswers && <RequestAnswer request={request} />}
            </div>
            <ChevronRight className="size-4 shrink-0 text-muted" />
          </Link>
        </li>
      ))}
    </ul>
  );
}
