import { z } from 'zod';
import type { Queries } from '@/lib/platform/database/connection';
import { decodeCursor, encodeCursor } from '@/lib/platform/paging';
import { thenRest } from '@/lib/platform/then-rest';
import { byLikeness, VERDICTS, worstOf, type Verdict } from '@/lib/rules/likeness';
import type { Flow } from '@/lib/series/flow.contract';
import type { Prisma } from '@/prisma/client/client';
import { placeCandidates } from './place-candidates';
import { readLikeness, type PictureLikeness } from './read-likeness';

/** Few enough that another caller's read does not wait long for the embedded database. */
const ROWS_AT_ONCE = 1000;

export interface Ranking {
  sort: 'newest' | 'most_like' | 'least_like';
  verdict?: Verdict;
  limit: number;
  cursor?: string;
}

/** A candidate's place in the order. A cursor holds one, so that new scores shift no page. */
const positionSchema = z.object({
  likeness: z.array(z.object({ score: z.number(), verdict: z.enum(VERDICTS) })),
  time: z.int(),
  id: z.string(),
});
type Position = z.infer<typeof positionSchema>;

const PLACE = {
  assetId: true,
  subjectId: true,
  variant: true,
  overrules: true,
  createdAt: true,
} as const;
type Row = Prisma.CandidateGetPayload<{ select: typeof PLACE }>;

async function readRows(db: Queries, where: Prisma.CandidateWhereInput): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const after = { assetId: { gt: rows.at(-1)?.assetId ?? '' } };
    const some = await thenRest(() =>
      db.candidate.findMany({
        where: { AND: [where, after] },
        select: PLACE,
        orderBy: { assetId: 'asc' },
        take: ROWS_AT_ONCE,
      }),
    );
    rows.push(...some);
    if (some.length < ROWS_AT_ONCE) return rows;
  }
}

/**
 * One page of the candidates that match `where`, by verdict or in the order of their likeness. That
 * follows from today's casts and references, so all of them are read. `unmeasured` is of all, too.
 */
export async function rankCandidates(
  db: Queries,
  flow: Flow,
  where: Prisma.CandidateWhereInput,
  { sort, verdict, limit, cursor }: Ranking,
): Promise<{ assetIds: string[]; nextCursor?: string; unmeasured: PictureLikeness[] }> {
  const inOrder = (a: Position, b: Position): number =>
    (sort === 'newest' ? 0 : byLikeness(a, b, sort)) ||
    b.time - a.time ||
    Number(a.id < b.id) - Number(a.id > b.id);
  const after = cursor ? decodeCursor(cursor, positionSchema) : undefined;
  const positions: Position[] = [];
  const unmeasured: PictureLikeness[] = [];
  for await (const rows of placeCandidates(db, flow, await readRows(db, where))) {
    for (const [index, found] of (await readLikeness(db, flow, rows)).entries()) {
      const { assetId: id, createdAt } = rows[index]!;
      const worst = worstOf(found.likeness);
      if (!worst) unmeasured.push(found);
      if (verdict && worst?.verdict !== verdict) continue;
      const likeness = worst ? [{ score: worst.score, verdict: worst.verdict }] : [];
      const position = { likeness, time: createdAt.getTime(), id };
      if (!after || inOrder(after, position) < 0) positions.push(position);
    }
  }
  const page = positions.sort(inOrder).slice(0, limit);
  return {
    assetIds: page.map(({ id }) => id),
    nextCursor: positions.length > limit ? encodeCursor(page.at(-1)) : undefined,
    unmeasured,
  };
}
