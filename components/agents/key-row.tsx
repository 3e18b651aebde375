import { useState, type ReactNode } from 'react';
import { BudgetActions } from '@/components/budgets/budget-actions';
import { BudgetMeter } from '@/components/budgets/budget-meter';
import { NewBudgetDialog } from '@/components/budgets/new-budget-dialog';
import { Age } from '@/components/ui/age';
import { Button } from '@/components/ui/button';
import type { OutputOf } from '@/lib/client/call';
import { isolate } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';

export type ListedKey = OutputOf<'list_api_keys'>['keys'][number];

interface KeyRowProps {
  workspaceId: string;
  apiKey: ListedKey;
  onRevoke: () => void;
}

export function KeyRow({ workspaceId, apiKey, onRevoke }: KeyRowProps): ReactNode {
  const isOwner = useSession().viewer.role === 'owner';
  const [isAdding, setAdding] = useState(false);
  const { keyId, name, scopes, seriesName, budgets, lastUsedAt } = apiKey;
  return (
    <li className="flex flex-col gap-3 p-4">
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <p className="flex items-baseline gap-2 font-medium">
            <bdi className="truncate">{name}</bdi>
            <code className="shrink-0 text-xs font-normal text-muted">…{apiKey.lastFour}</code>
          </p>
          <p className="mt-0.5 text-[13px] text-muted">
            {scopes.join(', ')} · {seriesName ? `only ${isolate(seriesName)}` : 'all series'}
          </p>
          <p className="text-[13px] text-muted">
            Made by <bdi>{apiKey.madeBy}</bdi> <Age time={apiKey.createdAt} /> ·{' '}
            {lastUsedAt ? 'used ' : 'never used'}
            {lastUsedAt && <Age time={lastUsedAt} />}
          </p>
        </div>
        <Button size="small" aria-label={`Revoke ${name}`} onClick={onRevoke}>
          Revoke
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
