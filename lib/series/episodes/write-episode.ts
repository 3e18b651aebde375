import { isDeepStrictEqual } from 'node:util';
import { refuseArchived } from '@/lib/accounts/refuse-archived';
import type { Call } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { holdsKeptAsset } from '@/lib/rules/asset-fields';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_BODY_BYTES, MAX_LIST_ENTRIES, MAX_SHOTS } from '@/lib/rules/limits';
import { EPISODE_SHAPE, type StoredEpisode } from '@/lib/rules/patches/stored-episode';
import type { Flow } from '../flow.contract';
import { changesBetween, namesChanged } from '../history';
import { holdAssets, requireNewAssets, undiscardKept } from '../hold-assets';
import { requireEpisodeUnlocked } from '../locks';
import { updateSearchIndex } from '../search-index';
import { authorOf, type Origin } from '../write-version';
import { Directory } from './directory';
import { findablesIn } from './findable-shots';
import { followJoins } from './follow-joins';
import { noSuchEpisode } from './load-episode';
import { listingOf, summariesOf, type ListedEpisode } from './summaries';

const SCHEMA_VERSION = 1;

export interface WrittenEpisode {
  /** With this episode's new summary. Pass it on to the next write of the same transaction. */
  flow: Flow;
  current: StoredEpisode;
  /** `current` itself when nothing differed. */
  saved: StoredEpisode;
  /** For its event: see `namesChanged`. */
  changed?: string[];
}

function tooMany(limit: number, what: string): AppError {
  return new AppError(
    'too_large',
    `This would pass the limit of ${limit.toLocaleString('en')} ${what}.`,
  );
}

function requireWithinLimits(episode: StoredEpisode): void {
  if (episode.shots.length > MAX_SHOTS) throw tooMany(MAX_SHOTS, 'shots in an episode');
  if (episode.scenes.length > MAX_SHOTS) throw tooMany(MAX_SHOTS, 'scenes in an episode');
  // Whatever get_episode returns must fit into a save.
  if (Buffer.byteLength(JSON.stringify(episode)) > MAX_BODY_BYTES)
    throw tooMany(MAX_BODY_BYTES / 2 ** 20, 'MB of text in an episode');
}

/** Puts the episode's summary into its flow's list: after `afterId`, or else where it was. */
async function relist(
  tx: Queries,
  flow: Flow,
  episode: StoredEpisode,
  afterId?: string,
): Promise<Flow> {
  const where = { id: flow.flowId };
  const row = await tx.flow.findUniqueOrThrow({ where, select: { episodes: true } });
  const listed = row.episodes as ListedEpisode[];
  const episodes = listed.filter(({ episodeId }) => episodeId !== episode.episodeId);
  const was = listed.findIndex(({ episodeId }) => episodeId === episode.episodeId);
  const anchor = episodes.findIndex(({ episodeId }) => episodeId === afterId);
  if (afterId === episode.episodeId)
    throw invalidField('afterEpisodeId', 'must be another episode');
  if (afterId && anchor < 0) throw noSuchEpisode(flow, afterId);
  const usual = was < 0 ? episodes.length : was;
  episodes.splice(afterId === undefined ? usual : anchor + 1, 0, listingOf(episode));
  if (isDeepStrictEqual(episodes, listed)) return flow;

  const summaries = summariesOf(flow, episodes);
  if (summaries.episodes.length > MAX_LIST_ENTRIES) throw tooMany(MAX_LIST_ENTRIES, 'episodes');
  await tx.flow.updateMany({ where, data: { episodes, updatedAt: new Date() } });
  return { ...flow, ...summaries };
}

/** Stores `edited` as the version after `current`, unless nothing differs. The flow must be locked. */
export async function writeEpisode(
  tx: Queries,
  call: Call,
  flow: Flow,
  current: StoredEpisode,
  edited: StoredEpisode,
  { origin, afterEpisodeId }: { origin?: Origin; afterEpisodeId?: string } = {},
): Promise<WrittenEpisode> {
  const changes = changesBetween(EPISODE_SHAPE, current, edited);
  const isEdited = Object.keys(changes).length > 0;
  if (!isEdited && afterEpisodeId === undefined) return { flow, current, saved: current };
  await refuseArchived(tx, [flow.flowId]);
  const { workspaceId, keyId } = call.caller;
  if (keyId) requireEpisodeUnlocked(current, edited);
  if (!isEdited)
    return { flow: await relist(tx, flow, current, afterEpisodeId), current, saved: current };

  requireWithinLimits(edited);
  const assets = await requireNewAssets(tx, call.caller, EPISODE_SHAPE, current, edited);
  const saved = { ...edited, version: current.version + 1 };
  const { flowId, episodeId: id, version, ...content } = saved;
  const row = { version, document: { ...content, schemaVersion: SCHEMA_VERSION } };
  if (version === 1) await tx.episode.createMany({ data: { ...row, workspaceId, flowId, id } });
  else await tx.episode.updateMany({ where: { flowId, id }, data: row });
  await tx.episodeVersion.createMany({
    data: { flowId, episodeId: id, version, changes, ...authorOf(call), ...origin },
  });
  const directory = new Directory(flow);
  const [before, after] = [findablesIn(directory, current), findablesIn(directory, saved)];
  await updateSearchIndex(tx, { workspaceId, flowId }, before, after);
  await holdAssets(tx, flowId, assets);
  const changed = namesChanged(changes);
  if (changed?.some(holdsKeptAsset))
    await undiscardKept(tx, flowId, EPISODE_SHAPE, current, edited);
  await followJoins(tx, workspaceId, current, saved);
  return { flow: await relist(tx, flow, saved, afterEpisodeId), current, saved, changed };
}
