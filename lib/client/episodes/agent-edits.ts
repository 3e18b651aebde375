import type { Difference, HistoryEntry } from '@/lib/series/versions/list-versions.contract';
import { call } from '../call';
import type { EpisodeIds } from './cache-episode';

/** More than anyone makes between two looks at a board. */
const RECENT_CHANGE_SETS = 5;
/** A larger change is a rewrite, in which single shots are not worth marking. */
const MAX_DIFFERENCES = 200;

export interface AgentEdit {
  author: string;
  change: Difference['change'];
}

/** What agents have done since that version, by the id of each scene or shot, oldest first. */
export async function readAgentEdits(
  { seriesId, episodeId }: EpisodeIds,
  sinceVersion: number,
): Promise<[string, AgentEdit][]> {
  const input = { flowId: seriesId, episodeId, grouped: true };
  async function inFull(entry: HistoryEntry): Promise<HistoryEntry[]> {
    const { changeSetId, differences, differenceCount } = entry;
    if (differenceCount > MAX_DIFFERENCES) return [];
    if (differences.length === differenceCount) return [entry];
    return (await call('list_versions', { ...input, changeSetId })).versions;
  }
  const { versions } = await call('list_versions', { ...input, limit: RECENT_CHANGE_SETS });
  const byAgents = versions.filter(({ byAgent, version }) => byAgent && version > sinceVersion);
  return (await Promise.all(byAgents.reverse().map(inFull)))
    .flat()
    .flatMap(({ author, differences }) =>
      differences.map(({ id = '', change }): [string, AgentEdit] => [id, { author, change }]),
    );
}
