import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { digestOf } from '@/lib/platform/ids';
import { AppError } from '@/lib/rules/errors';
import { OPEN_STATUSES } from '@/lib/rules/job-status';
import type { Purchase } from './purchase';

/** What was asked for under a key before. */
export interface Earlier {
  fingerprint: string;
  workId: string;
}

/**
 * The keys by which a request is known again: its requestId, its plan, its tasks' names or its
 * request_key. One key with other input is a conflict.
 */
export interface RepeatKeys {
  /** Each key, with the fingerprint of what is asked for under it now. */
  given: Map<string, string>;
  conflict(keys: string[]): AppError;
}

/** Keys that are kept in a table of their own, and not with the work. */
export interface OwnKeys extends RepeatKeys {
  find(tx: Queries): Promise<Map<string, Earlier>>;
  /** Stores the keys that were new, each of which has bought the job at its place. */
  save(tx: Queries, keys: string[], jobIds: string[]): Promise<void>;
}

/** The keys that have bought nothing yet. */
export function newKeys({ given, conflict }: RepeatKeys, known: Map<string, Earlier>): string[] {
  const changed = [...given].flatMap(([key, fingerprint]) =>
    (known.get(key)?.fingerprint ?? fingerprint) === fingerprint ? [] : key,
  );
  if (changed.length > 0) throw conflict(changed);
  return [...given.keys()].filter((key) => !known.has(key));
}

export function requestIdKey(requestId: string, fingerprint: string): RepeatKeys {
  return {
    given: new Map([[requestId, fingerprint]]),
    conflict: () =>
      new AppError(
        'request_conflict',
        `The requestId ${requestId} was used with other input. Nothing was bought.`,
      ),
  };
}

export async function findByRequestIds(
  tx: Queries,
  { workspaceId }: Caller,
  requestIds: string[],
): Promise<Map<string, Earlier>> {
  if (requestIds.length === 0) return new Map();
  const works = await tx.work.findMany({
    where: { workspaceId, requestId: { in: requestIds } },
    select: { id: true, requestId: true, fingerprint: true },
  });
  return new Map(
    works.map(({ id, requestId, fingerprint }) => [requestId, { workId: id, fingerprint }]),
  );
}

/** The key of a request that was given none. It leaves out the prices, which may change before a repeat. */
export function joinDigestOf(
  { workspaceId, userId, keyId }: Caller,
  fingerprint: string,
  purchases: Purchase[],
): string {
  const bought = purchases.map(({ order, references }) => [
    { ...order, model: order.model.id },
    references.map(({ asset }) => asset.id),
  ]);
  return digestOf([workspaceId, keyId ?? userId, fingerprint, bought]);
}

/** Longer than a client takes to reconnect, or an agent to try again. */
const LOST_ANSWER_KEPT_MS = 15 * 60_000;
/** After a crash, the repeat also has to wait for someone to start the studio again. */
const AWAITED_ANSWER_KEPT_MS = 24 * 3_600_000;

/**
 * MCP clients reissue a call whose stream broke, and one without a requestId then joins the first:
 * while that is open, or if its answer was lost with the connection or with the process.
 */
export async function findJoinable(tx: Queries, digests: string[]): Promise<Map<string, string>> {
  if (digests.length === 0) return new Map();
  const lostSince = new Date(Date.now() - LOST_ANSWER_KEPT_MS);
  const awaitedSince = new Date(Date.now() - AWAITED_ANSWER_KEPT_MS);
  // As a join, this reads every work when the tables have no statistics yet.
  const works = await tx.$queryRaw<{ id: string; joinDigest: string }[]>`
    SELECT id, "joinDigest" FROM "Work" w WHERE "joinDigest" = ANY(${digests}::text[])
      AND ("answerLostAt" > ${lostSince} OR ("awaitsAnswer" AND "createdAt" > ${awaitedSince})
        OR (SELECT bool_or(status::text = ANY(${OPEN_STATUSES}::text[])) FROM "Job" WHERE "workId" = w.id))`;
  return new Map(works.map(({ id, joinDigest }) => [joinDigest, id]));
}
