import { assetIdOf, assetUri } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import { TO_FIX } from '@/lib/rules/drawing';
import { OPEN_STATUSES } from '@/lib/rules/job-status';
import type { Flow } from '@/lib/series/flow.contract';

/** What has been bought for a picture already. */
export interface EarlierFixes {
  /** A fix that is being drawn. */
  openJobId?: string;
  /** The newest fix that has arrived and is not discarded. */
  fixUri?: string;
  /** The last fix, if it failed and nobody has dismissed or retried it. */
  failedJobId?: string;
}

interface Row {
  fixedId: string;
  subjectId: string;
  jobId: string;
  resultId: string | null;
  hasFailed: boolean;
}

/** Two shots may keep one picture, and each has its own fixes. */
export async function readEarlierFixes(
  db: Queries,
  { flowId }: Flow,
  uris: string[],
): Promise<(uri: string, subjectId: string) => EarlierFixes> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT r."assetId" AS "fixedId", coalesce(c."subjectId", j."subjectId") AS "subjectId", j.id AS "jobId", c."assetId" AS "resultId",
      j.status = 'failed' AS "hasFailed"
    FROM "JobReference" r JOIN "Job" j ON j.id = r."jobId"
    LEFT JOIN "Candidate" c ON (c."flowId", c."assetId") = (j."flowId", j."assetId")
    WHERE r."assetId" = ANY(${uris.map(assetIdOf)}::text[]) AND r.role = 'edit' AND r.label = ${TO_FIX}
      AND j."flowId" = ${flowId} AND (j.status::text = ANY(${OPEN_STATUSES}::text[]) OR NOT c.discarded
        OR (j.status = 'failed' AND j."assetId" IS NULL AND NOT j.dismissed AND NOT j.retried))
    ORDER BY j.sequence`;
  const found = new Map<string, EarlierFixes>();
  for (const { fixedId, subjectId, jobId, resultId, hasFailed } of rows) {
    const key = `${assetUri(fixedId)} ${subjectId}`;
    const fixes: EarlierFixes = { ...found.get(key), failedJobId: undefined };
    if (resultId) fixes.fixUri = assetUri(resultId);
    else fixes[hasFailed ? 'failedJobId' : 'openJobId'] = jobId;
    found.set(key, fixes);
  }
  return (uri, subjectId) => found.get(`${uri} ${subjectId}`) ?? {};
}
