import { isDeepStrictEqual } from 'node:util';
import { assetIdOf, assetsWithin, assetUri } from '@/lib/assets/assets';
import { imageUriSchema } from '@/lib/assets/image.contract';
import { Directory } from '@/lib/flows/episodes/directory';
import { loadEpisode, loadEpisodes } from '@/lib/flows/episodes/load-episode';
import { startEpisode, type StoredEpisode } from '@/lib/flows/episodes/stored-episode';
import type { Flow } from '@/lib/flows/flow.contract';
import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { invalidField } from '@/lib/platform/errors';
import { nameKey, quoteNames } from '@/lib/platform/names';
import { setImmediate } from 'node:timers/promises';
import type { ImportedEpisode } from '../import-file.contract';
import type { Match } from '../plan-import';
import { companyOf } from './company';
import type { DraftEpisode } from './draft';
import { mergeDraft } from './merge-draft';
import { newDraft, type Production } from './new-draft';
import { boardAsDraft, keyOf, recallDraft, rememberDraft, textOf } from './old-draft';

export interface EpisodePlan {
  current: StoredEpisode;
  edited: StoredEpisode;
  /** As the file names it. It may not be in the series yet. */
  season: string;
  change: ImportedEpisode['change'];
}

export interface EpisodesWanted {
  episodes: DraftEpisode[];
  isList: boolean;
  /** The episodes that these are new drafts of, in order, where that is known. */
  episodeIds?: string[];
}

/** Below this share of its shots, a file that only has an episode's title is another story. */
const SAME_STORY = 0.5;

/** Of a file with several episodes, the one that has this title. */
export function episodeFor({ title }: { title: string }, episodes: DraftEpisode[]): DraftEpisode {
  const [only, second] = episodes;
  const found = second ? episodes.find((one) => nameKey(one.title) === nameKey(title)) : only;
  if (found) return found;
  throw invalidField(
    'episodeId',
    `names "${title}", but the file holds ${quoteNames(episodes.map((one) => one.title)) || 'no scenes'}.`,
    'Leave out episodeId to import them all, or give the episode one of those titles.',
  );
}

async function knownPictures(db: Queries, reach: Reach, uris: string[]): Promise<Set<string>> {
  const ids = uris.flatMap((uri) => (imageUriSchema.safeParse(uri).success ? assetIdOf(uri) : []));
  const known = new Set<string>();
  // A statement takes only so many values.
  for (let from = 0; from < ids.length; from += 5_000) {
    const where = {
      ...assetsWithin(reach),
      id: { in: ids.slice(from, from + 5_000) },
      deletedAt: null,
    };
    for (const { id } of await db.asset.findMany({ where, select: { id: true } }))
      known.add(assetUri(id));
  }
  return known;
}

function isSameStory(
  directory: Directory,
  episode: StoredEpisode,
  { scenes }: DraftEpisode,
): boolean {
  const olds = [...recallDraft(directory, episode), ...boardAsDraft(directory, episode)];
  const marks = new Set(olds.flatMap(({ shots }) => shots.flatMap(({ id, key }) => [id, key])));
  const shots = scenes.flatMap((scene) => scene.shots);
  const shared = shots.filter((shot) => marks.has(shot.id ?? '') || marks.has(keyOf(textOf(shot))));
  return shared.length >= Math.min(shots.length, episode.shots.length) * SAME_STORY;
}

function planEpisode(
  current: StoredEpisode,
  wanted: DraftEpisode,
  production: Production,
): EpisodePlan {
  const { directory, isList } = production;
  const olds = (isList ? boardAsDraft : recallDraft)(directory, current);
  const { draft, ...board } = mergeDraft(current, olds, newDraft(wanted.scenes, production));
  const edited = {
    ...current,
    ...board,
    title: current.title || wanted.title,
    ...(!isList && { draft: rememberDraft(draft) }),
  };
  if (current.version === 0) return { current, edited, season: wanted.season, change: 'added' };
  const isSame = isDeepStrictEqual(board, { scenes: current.scenes, shots: current.shots });
  const change = isSame ? 'unchanged' : current.locked ? 'locked' : 'updated';
  return { current, edited: change === 'updated' ? edited : current, season: '', change };
}

/** What the import does to each episode. `flow` is the series with the file's cast already in it. */
export async function planEpisodes(
  db: Queries,
  reach: Reach,
  flow: Flow,
  matches: Match[],
  { episodes, isList, episodeIds }: EpisodesWanted,
): Promise<{ plans: EpisodePlan[]; warnings: string[] }> {
  const directory = new Directory(flow);
  const shots = episodes.flatMap(({ scenes }) => scenes.flatMap((scene) => scene.shots));
  const uris = [
    ...new Set(shots.flatMap(({ layoutUri = '', frameUri = '' }) => [layoutUri, frameUri])),
  ].filter(Boolean);
  const pictures = await knownPictures(db, reach, uris);
  const production = { directory, company: companyOf(directory, matches), isList, pictures };
  const plans: EpisodePlan[] = [];

  async function earlierDraftOf(wanted: DraftEpisode): Promise<StoredEpisode | undefined> {
    const namesakes = flow.episodes.filter(
      ({ title, episodeId }) =>
        nameKey(title) === nameKey(wanted.title) &&
        !plans.some(({ current }) => current.episodeId === episodeId),
    );
    const loaded = await loadEpisodes(
      db,
      flow,
      namesakes.map(({ episodeId }) => episodeId),
    );
    return loaded.find((episode) => isSameStory(directory, episode, wanted));
  }

  for (const [index, wanted] of episodes.entries()) {
    const episodeId = episodeIds?.[index];
    const current = episodeId
      ? await loadEpisode(db, flow, episodeId, { orRemoved: true })
      : await earlierDraftOf(wanted);
    plans.push(planEpisode(current ?? startEpisode(flow.flowId), wanted, production));
    // A season's script is seconds of work, and other requests are waiting.
    await setImmediate();
  }
  const missing = uris.length - pictures.size;
  const warnings =
    missing > 0
      ? [
          `Frames and layouts left out, because this studio does not have those pictures: ${missing}.`,
        ]
      : [];
  return { plans, warnings };
}
