import type { Queries } from '@/lib/platform/database/connection';
import { thenRest } from '@/lib/platform/then-rest';
import { designsOf, looksOf } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import type { Candidate } from '@/prisma/client/client';
import { framesById } from '../find-slot';
import type { Slot } from '../frames/frame';

export type PlacedRow = Pick<Candidate, 'assetId' | 'subjectId' | 'variant'>;

export function isFrameRow({ subjectId }: Pick<Candidate, 'subjectId'>): boolean {
  return subjectId.startsWith('shot_');
}

/**
 * Any number of candidates with their looks and frames: first the designs' and then each episode's,
 * so that one episode is open at a time and other callers get in between.
 */
export async function* placeCandidates<Row extends PlacedRow>(
  db: Queries,
  flow: Flow,
  rows: Row[],
): AsyncGenerator<(Row & { slot: Slot | undefined })[]> {
  const byEpisode = new Map<string, Row[]>([['', []]]);
  for (const row of rows) {
    const episodeId = isFrameRow(row) ? row.variant : '';
    if (!byEpisode.has(episodeId)) byEpisode.set(episodeId, []);
    byEpisode.get(episodeId)?.push(row);
  }
  for (const [episodeId, some] of byEpisode) {
    if (episodeId) {
      const frames = await thenRest(() => framesById(db, flow, [episodeId]));
      yield some.map((row) => ({ ...row, slot: frames.get(row.subjectId) }));
    } else if (some.length > 0) {
      const looks = designsOf(flow).flatMap((design) => looksOf(flow, design));
      const byPlace = new Map(looks.map((look) => [`${look.design.id} ${look.variant}`, look]));
      yield some.map((row) => ({ ...row, slot: byPlace.get(`${row.subjectId} ${row.variant}`) }));
    }
  }
}
