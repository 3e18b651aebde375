import type { Queries } from '@/lib/platform/database/connection';
import { readPauses } from '@/lib/providers/pauses';
import type { Prisma } from '@/prisma/client/client';

/** A failure that nobody has retried or dismissed. */
export const UNSETTLED_FAILURE = {
  status: 'failed',
  assetId: null,
  dismissed: false,
  retried: false,
  // True of every failure. The index Job_unsettled is used only if the query says so.
  endedAt: { not: null },
} as const satisfies Prisma.JobWhereInput;

/** Far longer than any model should take. */
const SLOW_AFTER_MS = 10 * 60_000;

/** The jobs that will not, or may not, bring a picture unless someone acts. */
export async function needingAttention(db: Queries): Promise<Prisma.JobWhereInput> {
  const paused = (await readPauses(db)).map(({ provider }) => provider);
  return {
    OR: [
      UNSETTLED_FAILURE,
      { status: { in: ['ambiguous', 'fetched'] } },
      { status: 'submitted', claimedAt: { lt: new Date(Date.now() - SLOW_AFTER_MS) } },
      { status: 'queued', provider: { in: paused } },
    ],
  };
}
