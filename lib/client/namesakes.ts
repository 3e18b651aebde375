import { tellApart } from '@/lib/rules/names';
import type { Found } from '@/lib/search/search.contract';
import { useOperation } from './use-operation';

export function distinctSeries<Series extends { flowId: string; name: string }>(
  flows: readonly Series[],
): Series[] {
  return tellApart(flows, 'name', ({ flowId }) => flowId);
}

export function distinctWorkspaces<Workspace extends { workspaceId: string; name: string }>(
  workspaces: readonly Workspace[],
): Workspace[] {
  return tellApart(workspaces, 'name', ({ workspaceId }) => workspaceId);
}

/** For search results, several of which may come from one series. */
export function withDistinctSeries(results: Found[]): Found[] {
  const series = new Map(
    results.map(({ flowId = '', seriesName = '' }) => [flowId, { flowId, name: seriesName }]),
  );
  const names = new Map(
    distinctSeries([...series.values()]).map(({ flowId, name }) => [flowId, name]),
  );
  return results.map((found) => {
    const seriesName = names.get(found.flowId ?? '') ?? '';
    return { ...found, seriesName, name: found.kind === 'series' ? seriesName : found.name };
  });
}

/** As the switcher shows it, for a screen that names one workspace alone. */
export function useWorkspaceName(id: string | undefined, name: string): string {
  const workspaces = useOperation('list_workspaces', {}).data?.workspaces ?? [];
  return distinctWorkspaces(workspaces).find(({ workspaceId }) => workspaceId === id)?.name ?? name;
}
