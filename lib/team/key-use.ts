import type { Queries } from '@/lib/platform/database/connection';
import type { Activity } from '@/prisma/client/client';

const RECENT_CALLS = 5;

interface KeyUse {
  spentCredits: number;
  recentCalls: {
    entryId: string;
    createdAt: string;
    operation: string;
    errorCode?: string;
    context?: string;
  }[];
}

/** What each of these keys has spent, and what it called last. */
export async function readKeyUse(
  db: Queries,
  workspaceId: string,
  keyIds: string[],
): Promise<(keyId: string) => KeyUse> {
  const totals = await db.$queryRaw<{ key: string; credits: number }[]>`
    SELECT key, sum(CASE kind WHEN 'capture' THEN credits ELSE -credits END)::int AS credits
    FROM "LedgerTotal"
    WHERE "workspaceId" = ${workspaceId} AND kind IN ('capture', 'refund') AND key = ANY(${keyIds}::text[])
    GROUP BY key`;
  // Stated as a range, or the planner may walk the whole log backwards for a key that is idle.
  const calls = await db.$queryRaw<Activity[]>`
    SELECT a.* FROM unnest(${keyIds}::text[]) AS k (id), LATERAL (
      SELECT * FROM "Activity" WHERE "keyId" BETWEEN k.id AND k.id
      ORDER BY "keyId" DESC, id DESC LIMIT ${RECENT_CALLS}::int) a
    ORDER BY a.id DESC`;
  return (keyId) => ({
    spentCredits: totals.find(({ key }) => key === keyId)?.credits ?? 0,
    recentCalls: calls
      .filter((call) => call.keyId === keyId)
      .map(({ id, createdAt, operation, errorCode, context }) => ({
        entryId: String(id),
        createdAt: createdAt.toISOString(),
        operation,
        errorCode: errorCode ?? undefined,
        context: context ?? undefined,
      })),
  });
}
