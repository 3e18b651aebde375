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
import { completeList } from './complete-list';
import type { DraftEpisode, DraftScene } from './draft';
import { mergeDraft, type OldScene } from './merge-draft';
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

/** With less than this share of an episode's shots, a file of its title is another story or an excerpt. */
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

/** Each shot of the file stands for one old shot at most. */
function holdsMostOf(olds: OldScene[], scenes: DraftScene[]): boolean {
  const shots = olds.flatMap((scene) => scene.shots);
  const keys = new Map(shots.map(({ id, key }) => [id, key]));
  const unmet = new Map<string, number>();
  for (const { key } of shots) unmet.set(key, (unmet.get(key) ?? 0) + 1);
  let shared = 0;
  for (const shot of scenes.flatMap((scene) => scene.shots)) {
    const key = keys.get(shot.id ?? '') ?? keyOf(textOf(shot));
    const left = unmet.get(key) ?? 0;
    if (left === 0) continue;
    unmet.set(key, left - 1);
    shared++;
  }
  return shared >= shots.length * SAME_STORY;
}

function isSameStory(
  { directory, isList }: Production,
  episode: StoredEpisode,
  wanted: DraftEpisode,
): boolean {
  const scenes = completeList(directory, episode, wanted);
  // A script is still itself, however much the board has been reworded or added to since.
  const earlier = isList ? [boardAsDraft] : [boardAsDraft, recallDraft];
  return earlier.some((draftOf) => holdsMostOf(draftOf(directory, episode), scenes));
}

function planEpisode(
  current: StoredEpisode,
  wanted: DraftEpisode,
  production: Production,
): EpisodePlan {
  const { directory, isList } = production;
  const olds = (isList ? boardAsDraft : recallDraft)(directory, current);
  const news = newDraft(completeList(directory, current, wanted), production);
  const { draft, ...board } = mergeDraft(current, olds, news);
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
    return loaded.find((episode) => isSameStory(production, episode, wanted));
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
