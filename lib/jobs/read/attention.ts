import type { Queries } from '@/lib/platform/database/connection';
import { isPacing } from '@/lib/providers/pause.contract';
import { readPauses } from '@/lib/providers/pauses';
import type { Prisma } from '@/prisma/client/client';
import { DOWNLOAD_BLOCKED } from '../job.contract';
import type { JobRow } from '../state/job-row';
import { findSlowJobIds } from './slow-jobs';

/** A failure that nobody has retried or dismissed. */
export const UNSETTLED_FAILURE = {
  status: 'failed',
  assetId: null,
  dismissed: false,
  retried: false,
  // True of every failure. The index Job_unsettled is used only if the query says so.
  endedAt: { not: null },
} as const satisfies Prisma.JobWhereInput;

/** A failure needs nobody once its subject has been asked for again, and these jobs have delivered. */
export async function dismissOvertaken(tx: Queries, delivered: JobRow[]): Promise<void> {
  const ids = delivered.flatMap(({ id, subjectId }) => (subjectId ? id : []));
  if (ids.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Job" failure SET dismissed = true FROM "Job" later
    WHERE later.id = ANY(${ids}::text[]) AND failure."workspaceId" = later."workspaceId"
      AND failure.status = 'failed' AND failure."assetId" IS NULL AND NOT failure.dismissed AND NOT failure.retried
      AND failure."endedAt" <= later."createdAt" AND failure."workId" <> later."workId"
      AND (failure."flowId", failure."subjectId") = (later."flowId", later."subjectId")
      AND failure."order" #> '{placement,variant}' = later."order" #> '{placement,variant}' `;
}

/** The jobs that will not, or may not, bring a picture unless someone acts. */
export async function needingAttention(db: Queries): Promise<Prisma.JobWhereInput> {
  const paused = (await readPauses(db)).flatMap((pause) => (isPacing(pause) ? [] : pause.provider));
  return {
    OR: [
      UNSETTLED_FAILURE,
      { status: { in: ['ambiguous', 'fetched'] } },
      { id: { in: await findSlowJobIds(db) } },
      { status: 'submitted', error: { path: ['code'], equals: DOWNLOAD_BLOCKED } },
      { status: 'queued', provider: { in: paused } },
    ],
  };
}
