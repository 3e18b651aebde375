import type { QueryClient } from '@tanstack/react-query';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import { call, type InputOf } from '../call';
import { keyOf, type OperationKey } from '../query-client';

/** A save that takes longer must not hold back other people's changes. */
const OWN_ANSWER_MS = 500;

export type EpisodeIds = Pick<Episode, 'seriesId' | 'episodeId'>;

export function episodeKey({ seriesId, episodeId }: EpisodeIds): OperationKey {
  return keyOf('get_episode', { seriesId, episodeId });
}

/** The whole episode after a save that answered with some scenes, unless anything else may differ. */
export function withChangedScenes(cached: Episode, answer: Episode): Episode | undefined {
  const { outline, ...rest } = answer;
  const isNext = answer.version === cached.version + 1 && answer.scenes.length > 0;
  const hasSameScenes =
    outline?.length === cached.scenes.length &&
    outline.every(({ id }, index) => id === cached.scenes[index]?.id);
  if (!isNext || !hasSameScenes) return undefined;
  const changed = new Map(answer.scenes.map((scene) => [scene.id, scene]));
  return {
    ...rest,
    scenes: cached.scenes.map((scene) => changed.get(scene.id) ?? scene),
    notes: [...cached.notes.filter(({ sceneId }) => !changed.has(sceneId)), ...answer.notes],
  };
}

async function saveAndCache(
  client: QueryClient,
  input: InputOf<'save_episode'>,
  init?: RequestInit,
): Promise<Episode> {
  const answer = await call('save_episode', { ...input, changedOnly: true }, init);
  const { seriesId, episodeId } = answer;
  const cached = client.getQueryData<Episode>(episodeKey(answer));
  if (!cached) return answer;
  const episode =
    withChangedScenes(cached, answer) ?? (await call('get_episode', { seriesId, episodeId }));
  client.setQueryData(episodeKey(answer), episode);
  return answer;
}

const savesUnderWay = new Set<Promise<Episode>>();

/** Saves, and brings the screen up to date without reading a long episode again if it can. */
export function saveEpisode(
  client: QueryClient,
  input: InputOf<'save_episode'>,
  init?: RequestInit,
): Promise<Episode> {
  const save = saveAndCache(client, input, init).finally(() => savesUnderWay.delete(save));
  savesUnderWay.add(save);
  return save;
}

/**
 * Whether the cache is behind an event. A tab's own event often precedes the save's answer, so
 * waiting for that saves a read.
 */
export async function isBehind(
  client: QueryClient,
  ids: EpisodeIds,
  version: number,
): Promise<boolean> {
  const timeout = new Promise((resolve) => setTimeout(resolve, OWN_ANSWER_MS));
  await Promise.race([Promise.allSettled(savesUnderWay), timeout]);
  return (client.getQueryData<Episode>(episodeKey(ids))?.version ?? 0) < version;
}
