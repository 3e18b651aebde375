import type { Call, Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Platform } from '@/lib/platform/platform';
import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';
import { readFlow } from '../read-flow';
import { saveOnce } from '../save-once';
import { readVersion, readVersionBefore } from '../versions/read-version';
import { loadEpisode } from './load-episode';
import type { WrittenEpisode } from './write-episode';

/** Call it after the commit. */
export function announceEpisode(
  { events }: Platform,
  caller: Caller,
  episode: Pick<StoredEpisode, 'flowId' | 'episodeId' | 'version'>,
  changed?: string[],
): void {
  const { flowId, episodeId, version } = episode;
  const by = { author: caller.name, byAgent: caller.keyId !== null };
  events.publish(caller.workspaceId, {
    type: 'episode',
    flowId,
    episodeId,
    version,
    changed,
    ...by,
  });
}

/** As `commitFlow`, for an episode. */
export async function commitEpisode(
  platform: Platform,
  { caller }: Call,
  input: { requestId?: string; afterEpisodeId?: string },
  write: (tx: Queries) => Promise<WrittenEpisode>,
): Promise<WrittenEpisode> {
  const written = await saveOnce(platform.db, caller, input, {
    write,
    record: ({ saved }) => saved,
    async replay(tx, { flowId, episodeId, version }) {
      const flow = await readFlow(tx, caller, flowId);
      const newest = await loadEpisode(tx, flow, episodeId ?? '', { orRemoved: true });
      const saved = await readVersion(tx, newest, version);
      const current = await readVersionBefore(tx, saved, input.requestId);
      return { flow, current, saved };
    },
  });
  // Also without a new version, since the order of the episodes may have changed.
  const isPlaced = input.afterEpisodeId !== undefined;
  announceEpisode(platform, caller, written.saved, isPlaced ? undefined : written.changed);
  return written;
}
