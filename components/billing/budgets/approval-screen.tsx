'use client';

import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Screen } from '@/components/shell/screen';
import { Age } from '@/components/ui/age';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { afterApproval } from '@/lib/client/budget-words';
import type { OutputOf } from '@/lib/client/call';
import { isMissing } from '@/lib/client/failures';
import { countOf, formatNumber } from '@/lib/client/format';
import { useWorkspaceName } from '@/lib/client/namesakes';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';
import { BudgetMeter } from './budget-meter';
import { DecisionForm } from './decision-form';
import { RequestAnswer } from './request-answer';
import { SLOW_POLLING } from './use-budgets';

export function ApprovalScreen({ approvalId }: { approvalId: string }): ReactNode {
  const query = useOperation('get_budget_request', { approvalId }, SLOW_POLLING);
  return (
    <Screen
      title="Request"
      trail={[{ label: 'Credits', href: paths.creditsOf(query.data?.request.workspaceId) }]}
      layout="narrow"
    >
      <div className="mx-auto max-w-xl">
        {query.data ? (
          <Approval {...query.data} />
        ) : query.isPending ? (
          <Skeleton className="flex flex-col gap-5" block="h-40" count={3} />
        ) : isMissing(query.error) ? (
          <EmptyState
            icon={SearchX}
            heading="h1"
            title="There is no such request"
            actions={<LinkButton href={paths.credits}>Go to Credits</LinkButton>}
          >
            The link is incomplete, or it belongs to a workspace that you are not a member of.
          </EmptyState>
        ) : (
          <LoadFailure what="the request" query={query} />
        )}
      </div>
    </Screen>
  );
}

function Approval(found: OutputOf<'get_budget_request'>): ReactNode {
  const { request, balance, budget, obstacle } = found;
  const workspaceName = useWorkspaceName(request.workspaceId, found.workspaceName);
  const isWaiting = request.status === 'pending';
  const canAnswer = isWaiting && !obstacle;
  return (
    <div className="flex flex-col gap-6">
      <div>
        <h1 className="text-2xl font-semibold tracking-tight">
          <bdi>{request.requestedBy}</bdi> {isWaiting ? 'asks' : 'asked'} for{' '}
          {countOf(request.credits, 'more credit')}
        </h1>
        <p className="mt-1 text-muted">
          {request.budgetId ? 'On top of a budget in' : 'For the balance of'}{' '}
          <bdi>{workspaceName}</bdi> · <Age time={request.createdAt} />
        </p>
      </div>
      <figure className="border-l-2 border-edge pl-4">
        <figcaption className="text-[13px] text-muted">The reason given</figcaption>
        <blockquote dir="auto" className="mt-1 text-base leading-relaxed whitespace-pre-line">
          {request.reason}
        </blockquote>
      </figure>
      <div className="divide-y card *:p-4">
        {budget && <BudgetMeter budget={budget} />}
        <p className="flex flex-wrap items-baseline justify-between gap-x-4">
          <span className="font-medium">The workspace’s balance</span>
          <span className="text-[13px] text-muted tabular-nums">
            <span className="text-ink">{countOf(balance.available, 'credit')} available</span> ·{' '}
            {formatNumber(balance.held)} held · {formatNumber(balance.spent)} spent
          </span>
        </p>
      </div>
      {canAnswer && <DecisionForm {...found} />}
      <div aria-live="polite">
        {!canAnswer && (
          <div className="flex flex-col gap-3 card p-4">
            <RequestAnswer request={request} />
            {isWaiting && <Notice tone="info">{obstacle}</Notice>}
            {request.status === 'approved' && (
              <p className="pl-6 text-[13px] text-muted">
                {budget?.resetsAt && 'This counts only for the period in which it was approved. '}
                {afterApproval(found)}
              </p>
            )}
          </div>
        )}
      </div>
    </div>
  );
}
