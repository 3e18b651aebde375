import type { Subject } from '@/lib/assets/image.contract';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/rules/errors';
import { lookFinder } from '@/lib/rules/looks';
import { noSuchPart } from '@/lib/rules/patches/missing';
import { isOfDesign, type Place } from '@/lib/rules/placement';
import { findEpisodeId, loadEpisodes, loadScope } from '@/lib/series/episodes/load-episode';
import type { Flow } from '@/lib/series/flow.contract';
import { findLook } from './find-look';
import { framesIn, type Frame, type Slot } from './frames/frame';

/** Finds what a stored picture belongs to, unless that has been removed. */
export type SlotAt = (place: Place) => Slot | undefined;

export async function framesById(
  db: Queries,
  flow: Flow,
  episodeIds: string[],
): Promise<Map<string, Frame>> {
  const episodes = (await loadEpisodes(db, flow, episodeIds)).filter(({ removed }) => !removed);
  const frames = episodes.flatMap((episode) => framesIn(flow, { episode }));
  return new Map(frames.map((frame) => [frame.subject.id, frame]));
}

/** Opens only the episodes that these places are in. */
export async function slotFinder(db: Queries, flow: Flow, places: Place[]): Promise<SlotAt> {
  const episodeIds = new Set(
    places.filter((one) => !isOfDesign(one)).map(({ variant }) => variant),
  );
  const frames = await framesById(db, flow, [...episodeIds]);
  const lookAt = lookFinder(flow);
  return (place) => frames.get(place.subject.id) ?? lookAt(place);
}

/** A shot goes by its id, or by its number in an episode. */
export async function findFrame(
  db: Queries,
  flow: Flow,
  subject: Partial<Subject>,
): Promise<Frame> {
  const { id, name, outfit, view } = subject;
  if (outfit ?? view) throw invalidField('subject', 'only a character has outfits and views');
  if (!id && !name) throw invalidField('subject', "needs the shot's id");
  if (!id && !subject.episodeId && flow.episodes.length > 1)
    throw invalidField('subject', "needs the shot's id, or an episodeId beside its number");
  const episodeId = subject.episodeId ?? (id && (await findEpisodeId(db, flow, 'shot', id)));
  const frames = framesIn(flow, await loadScope(db, flow, { episodeId }));
  const numbered = `Shot ${name?.replace(/^shot/i, '').trim()}`;
  const frame = frames.find((one) => (id ? one.subject.id === id : one.subject.name === numbered));
  if (frame) return frame;
  if (id) throw noSuchPart(id, 'shot');
  throw new AppError('not_found', `There is no shot "${name}". A shot's number is like 2.3.`, {
    next: 'Take its id from get_episode.',
  });
}

/** The one look or frame that a subject names. */
export async function findSlot(db: Queries, flow: Flow, subject: Subject): Promise<Slot> {
  if (subject.kind === 'shot') return findFrame(db, flow, subject);
  if (subject.episodeId) throw invalidField('subject', 'only a shot has an episodeId');
  return findLook(flow, subject);
}
