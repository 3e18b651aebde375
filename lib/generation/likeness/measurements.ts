import type { Queries } from '@/lib/platform/database/connection';
import { readInSteps } from '@/lib/platform/then-rest';
import { LIKENESS_VERSION } from '@/lib/local-models/likeness/manifest';
import type { Verdict } from '@/lib/rules/likeness';
import { keyOf, type Comparison } from './comparison';

export const METHOD = String(LIKENESS_VERSION);

/** A claim outlasts a picture's measuring many times over. Should it not, the work is only done twice. */
export const CLAIM_SECONDS = 15;
/** Each attempt waits four times as long as the last, up to about 17 hours. */
const MAX_BACKOFFS = 6;
/** A picture whose process ended this often while measuring it is no longer awaited. */
const MAX_AWAITED_ATTEMPTS = 3;

/** How like one reference its figure in the picture is. */
export interface Match {
  score: number;
  verdict: Verdict;
  reason?: string;
}

export interface Measurement {
  /** In the order of the comparison's references. */
  matches: Match[] | null;
  /** Its matches are expected soon. */
  isPending: boolean;
  /** A process may take it up now. */
  isDue: boolean;
}

const UNTRIED: Measurement = { matches: null, isPending: true, isDue: true };

/** One probe of the primary key for each, however many have been stored. */
export async function readMeasurements(
  db: Queries,
  comparisons: Comparison[],
): Promise<(comparison: Comparison) => Measurement> {
  const rows = await readInSteps(
    comparisons.map(keyOf),
    (keys) => db.$queryRaw<(Measurement & { key: string })[]>`
      SELECT wanted.key, matches, matches IS NULL AND "retryAt" <= now() AS "isDue",
        matches IS NULL AND failure IS NULL AND attempts <= ${MAX_AWAITED_ATTEMPTS}::int AS "isPending"
      FROM unnest(${keys}::text[]) wanted (key),
        LATERAL (SELECT * FROM "Measurement" WHERE key = wanted.key AND method = ${METHOD} LIMIT 1) found`,
  );
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return (comparison) => byKey.get(keyOf(comparison)) ?? UNTRIED;
}

/** False if it is measured, another process has it, or it failed too recently. */
export async function claimMeasurement(
  db: Queries,
  workspaceId: string,
  comparison: Comparison,
): Promise<boolean> {
  const count = await db.$executeRaw`
    INSERT INTO "Measurement" AS old (key, method, "workspaceId", "retryAt")
    VALUES (${keyOf(comparison)}, ${METHOD}, ${workspaceId}, now() + ${CLAIM_SECONDS}::int * interval '1 second')
    ON CONFLICT (key, method) DO UPDATE SET attempts = old.attempts + 1,
      "retryAt" = now() + (excluded."retryAt" - now()) * 4 ^ least(old.attempts, ${MAX_BACKOFFS}::int)
    WHERE old.matches IS NULL AND old."retryAt" <= now()`;
  return count > 0;
}

/** For a claim that ended through no fault of its picture. */
export async function releaseMeasurement(db: Queries, comparison: Comparison): Promise<void> {
  await db.$executeRaw`
    DELETE FROM "Measurement" WHERE key = ${keyOf(comparison)} AND method = ${METHOD} AND matches IS NULL`;
}

export async function recordFailure(
  db: Queries,
  comparison: Comparison,
  failure: string,
): Promise<void> {
  await db.$executeRaw`
    UPDATE "Measurement" SET failure = ${failure}
    WHERE key = ${keyOf(comparison)} AND method = ${METHOD} AND matches IS NULL`;
}

export async function recordMatches(
  db: Queries,
  workspaceId: string,
  comparison: Comparison,
  matches: Match[],
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Measurement" (key, method, "workspaceId", matches)
    VALUES (${keyOf(comparison)}, ${METHOD}, ${workspaceId}, ${JSON.stringify(matches)}::text::jsonb)
    ON CONFLICT (key, method) DO UPDATE SET matches = excluded.matches, failure = NULL`;
}
