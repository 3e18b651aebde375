import type { Call, Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Platform } from '@/lib/platform/platform';
import { readFlow } from '../read-flow';
import { saveOnce } from '../save-once';
import { readVersion } from '../versions/read-version';
import { loadEpisode } from './load-episode';
import type { StoredEpisode } from './stored-episode';
import type { WrittenEpisode } from './write-episode';

/** Call it after the commit. */
export function announceEpisode(
  { events }: Platform,
  caller: Caller,
  episode: StoredEpisode,
): void {
  const { flowId, episodeId, version } = episode;
  const by = { author: caller.name, byAgent: caller.keyId !== null };
  events.publish(caller.workspaceId, { type: 'episode', flowId, episodeId, version, ...by });
}

/** As `commitFlow`, for an episode. */
export async function commitEpisode(
  platform: Platform,
  { caller }: Call,
  input: { requestId?: string },
  write: (tx: Queries) => Promise<WrittenEpisode>,
): Promise<WrittenEpisode> {
  const written = await saveOnce(platform.db, caller, input, {
    write,
    record: ({ saved }) => saved,
    async replay(tx, { flowId, episodeId, version }) {
      const flow = await readFlow(tx, caller, flowId);
      const newest = await loadEpisode(tx, flow, episodeId ?? '', { orRemoved: true });
      const saved = await readVersion(tx, newest, version);
      const current = await readVersion(tx, saved, version - 1);
      return { flow, current, saved };
    },
  });
  // Also without a new version, since the order of the episodes may have changed.
  announceEpisode(platform, caller, written.saved);
  return written;
}
