import type { UseMutationResult, UseQueryResult } from '@tanstack/react-query';
import type { InputOf, OutputOf } from '@/lib/client/call';
import { useAction } from '@/lib/client/use-action';
import { useOperation, usePages, type Pages } from '@/lib/client/use-operation';

/** Budgets poll, because no event announces a new period or a change in another workspace. */
export const SLOW_POLLING = { pollAfterMs: (): number => 30_000 };

/** All budgets of a workspace, for its owner. */
export function useBudgets(workspaceId: string): UseQueryResult<OutputOf<'list_budgets'>> {
  return useOperation('list_budgets', { workspaceId }, SLOW_POLLING);
}

/** Pending requests: the workspace's for an owner, and every workspace's for an administrator. */
export function useWaitingRequests(): Pages<'list_budget_requests'> {
  return usePages('list_budget_requests', { status: 'pending' }, SLOW_POLLING);
}

type Change =
  | 'set_budget'
  | 'remove_budget'
  | 'set_failure_allowance'
  | 'request_budget'
  | 'decide_budget_request'
  | 'create_api_key'
  | 'revoke_api_key';

/** Reads everything about budgets again, because the change may be in a workspace that is not open. */
export function useBudgetAction<Name extends Change>(
  name: Name,
): UseMutationResult<OutputOf<Name>, Error, InputOf<Name>> {
  return useAction(
    name,
    'get_balance',
    'list_budgets',
    'list_api_keys',
    'list_budget_requests',
    'get_budget_request',
  );
}
