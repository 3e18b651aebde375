import { assetIdOf } from '@/lib/assets/assets';
import type { Subject } from '@/lib/assets/image.contract';
import type { Queries } from '@/lib/platform/database/connection';
import { designsOf, looksOf, type Design } from '@/lib/rules/looks';
import { loadScope } from '@/lib/series/episodes/load-episode';
import type { Flow } from '@/lib/series/flow.contract';
import { findDesign, findLook } from '../find-look';
import { findFrame, framesById, type SlotAt } from '../find-slot';
import { framesIn, type Slot } from '../frames/frame';

/** Which candidates a list is about. */
export interface Filter {
  where: { subjectId?: string | { in: string[] } | { startsWith: string }; variant?: string };
  /** Set when it is about one subject. */
  slot?: Slot;
  /** Set when the episode that it is about has been opened already. */
  slotAt?: SlotAt;
  keptIds(): Promise<string[]>;
}

function keptIn(slots: Iterable<Slot>): string[] {
  return [...slots].flatMap(({ keptUri }) => (keptUri ? assetIdOf(keptUri) : []));
}

async function keptFrames(db: Queries, flow: Flow): Promise<string[]> {
  const ids = flow.episodes.flatMap(({ episodeId, coverUri }) => (coverUri ? episodeId : []));
  return keptIn((await framesById(db, flow, ids)).values());
}

async function frameFilter(db: Queries, flow: Flow, wanted: Partial<Subject>): Promise<Filter> {
  const { id, name, episodeId } = wanted;
  if (!id && !name && !episodeId)
    return { where: { subjectId: { startsWith: 'shot_' } }, keptIds: () => keptFrames(db, flow) };
  const slot = (id ?? name) ? await findFrame(db, flow, wanted) : undefined;
  const frames = slot ? [slot] : framesIn(flow, await loadScope(db, flow, { episodeId }));
  const byId = new Map(frames.map((frame) => [frame.subject.id, frame]));
  return {
    where: slot ? { subjectId: slot.subject.id } : { variant: episodeId },
    slot,
    slotAt: ({ subject }) => byId.get(subject.id),
    keptIds: async () => keptIn(frames),
  };
}

export async function filterOf(db: Queries, flow: Flow, wanted: Partial<Subject>): Promise<Filter> {
  if (wanted.kind === 'shot') return frameFilter(db, flow, wanted);
  const { outfit, view } = wanted;
  const keptOf = (designs: Design[]): string[] =>
    keptIn(designs.flatMap((one) => looksOf(flow, one)));
  const design = findDesign(flow, wanted);
  const kind = design?.kind ?? wanted.kind;
  if (!kind) {
    return {
      where: {},
      keptIds: async () => [...keptOf(designsOf(flow)), ...(await keptFrames(db, flow))],
    };
  }
  if (!design && !outfit && !view) {
    const designs = designsOf(flow).filter((one) => one.kind === kind);
    return {
      where: { subjectId: { in: designs.map(({ id }) => id) } },
      keptIds: async () => keptOf(designs),
    };
  }
  const look = findLook(flow, { ...wanted, kind });
  const where = { subjectId: look.design.id, variant: (outfit ?? view) && look.variant };
  return { where, slot: look, keptIds: async () => keptOf([look.design]) };
}
