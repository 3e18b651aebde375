import { useState, type ReactNode } from 'react';
import { BudgetActions } from '@/components/billing/budgets/budget-actions';
import { BudgetMeter } from '@/components/billing/budgets/budget-meter';
import { NewBudgetDialog } from '@/components/billing/budgets/new-budget-dialog';
import { Age } from '@/components/ui/age';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { TruncatedName } from '@/components/ui/truncated-name';
import type { OutputOf } from '@/lib/client/call';
import { countOf, isolate } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';
import { destinationOf } from './destination';

export type ListedKey = OutputOf<'list_api_keys'>['keys'][number];

interface KeyRowProps {
  workspaceId: string;
  apiKey: ListedKey;
  onRevoke: () => void;
}

export function KeyRow({ workspaceId, apiKey, onRevoke }: KeyRowProps): ReactNode {
  const isOwner = useSession().viewer.role === 'owner';
  const [isAdding, setAdding] = useState(false);
  const { keyId, name, scopes, seriesName, budgets, lastUsedAt, redirectUri } = apiKey;
  const ending = redirectUri ? 'Disconnect' : 'Revoke';
  return (
    <li className="flex flex-col gap-3 p-4">
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <p className="flex items-baseline gap-2 font-medium">
            <TruncatedName>{name}</TruncatedName>
            {redirectUri ? (
              <span className="truncate text-xs font-normal text-muted">
                at {destinationOf(redirectUri).host}
              </span>
            ) : (
              <code className="shrink-0 text-xs font-normal text-muted">…{apiKey.lastFour}</code>
            )}
          </p>
          <p className="mt-0.5 text-[13px] text-muted">
            {scopes.join(', ')} · {seriesName ? `only ${isolate(seriesName)}` : 'all series'} ·{' '}
            {countOf(apiKey.spentCredits, 'credit')} spent
          </p>
          <p className="text-[13px] text-muted">
            {redirectUri ? 'Connected' : 'Made'} by <bdi>{apiKey.madeBy}</bdi>{' '}
            <Age time={apiKey.createdAt} /> · {lastUsedAt ? 'used ' : 'never used'}
            {lastUsedAt && <Age time={lastUsedAt} />}
          </p>
        </div>
        <Button size="small" aria-label={`${ending} ${name}`} onClick={onRevoke}>
          {ending}
        </Button>
      </div>
      {budgets.map((budget) => (
        <BudgetMeter key={budget.budgetId} budget={budget} unnamed>
          {isOwner && <BudgetActions workspaceId={workspaceId} budget={budget} />}
        </BudgetMeter>
      ))}
      {budgets.length === 0 && scopes.includes('generate') && (
        <p className="text-[13px] text-warning">
          It can spend, and has no budget of its own.{' '}
          {isOwner && (
            <button type="button" className="link" onClick={() => setAdding(true)}>
              Give it one
            </button>
          )}
        </p>
      )}
      <RecentCalls calls={apiKey.recentCalls} />
      {isAdding && (
        <NewBudgetDialog
          workspaceId={workspaceId}
          suggested={{ keyId }}
          onClose={() => setAdding(false)}
        />
      )}
    </li>
  );
}

type Calls = OutputOf<'list_api_keys'>['keys'][number]['recentCalls'];

function RecentCalls({ calls }: { calls: Calls }): ReactNode {
  if (calls.length === 0) return null;
  return (
    <details className="text-[13px]">
      <summary className="w-fit cursor-pointer py-1 text-muted hover:text-ink">
        Recent calls
      </summary>
      <ol className="mt-1 divide-y border-t">
        {calls.map(({ entryId, operation, errorCode, context, createdAt }) => (
          <li key={entryId} className="py-2 last:pb-0">
            <p className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
              <code className="text-xs">{operation}</code>
              {errorCode && <Badge tone="danger">Error: {errorCode.replaceAll('_', ' ')}</Badge>}
              <span className="ml-auto text-muted">
                <Age time={createdAt} />
              </span>
            </p>
            {context && (
              <p dir="auto" className="mt-0.5 line-clamp-2 text-muted">
                {context}
              </p>
            )}
          </li>
        ))}
      </ol>
    </details>
  );
}
