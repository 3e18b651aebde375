import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { groupedCommits } from '@/lib/platform/database/grouped';
import { digestOf } from '@/lib/platform/ids';
import { readCatalog, type Catalog } from '@/lib/providers/catalog/catalog';
import { AppError, asRefusal } from '@/lib/rules/errors';
import { OPEN_STATUSES } from '../job.contract';
import type { PurchaseServices } from '../run/dispatcher';
import type { Purchase } from './purchase';
import { announceBought } from './spend';
import { Till, type Line } from './till';

export interface WorkRequest {
  operation: string;
  requestId?: string;
  maxCredits?: number;
  /** The caller's input, without what leaves the purchase the same. It tells a replay from a clash. */
  input: unknown;
  /** Decides what to buy, and writes nothing. It runs in the admission transaction, never for a replay. */
  freeze(tx: Queries, catalog: Catalog): Promise<Purchase[]>;
  /** `freeze` looks at open jobs, so no other request may share its transaction. */
  alone?: boolean;
}

export interface Admission {
  workId: string;
  /** `replayed`: its requestId was known. `joined`: it had none, and an identical call is open. */
  how: 'admitted' | 'replayed' | 'joined';
  /** The caller gave no requestId, and so cannot name the work unless this answer arrives. */
  unnamed?: boolean;
}

interface Asked extends WorkRequest {
  services: PurchaseServices;
  caller: Caller;
  fingerprint: string;
}

interface Frozen {
  purchases: Purchase[];
  joinDigest: string;
}

type Answer = Admission & { jobs?: Line[] };
type KnownWorks = Map<string | undefined, { id: string; fingerprint: string }>;

async function worksByRequestId(
  tx: Queries,
  { workspaceId }: Caller,
  group: Asked[],
): Promise<KnownWorks> {
  const requestIds = group.flatMap(({ requestId }) => requestId ?? []);
  if (requestIds.length === 0) return new Map();
  const works = await tx.work.findMany({
    where: { workspaceId, requestId: { in: requestIds } },
    select: { id: true, requestId: true, fingerprint: true },
  });
  return new Map(works.map((work) => [work.requestId, work]));
}

/** Longer than a client takes to reconnect, or an agent to try again. */
const LOST_ANSWER_KEPT_MS = 15 * 60_000;
/** After a crash, the repeat also has to wait for someone to start the studio again. */
const AWAITED_ANSWER_KEPT_MS = 24 * 3_600_000;

/**
 * MCP clients reissue a call whose stream broke, and one without a requestId then joins the first:
 * while that is open, or if its answer was lost with the connection or with the process.
 */
async function joinableWorks(tx: Queries, digests: string[]): Promise<Map<string, string>> {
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

async function freeze(tx: Queries, catalog: Catalog, asked: Asked): Promise<Frozen> {
  const { workspaceId, userId, keyId } = asked.caller;
  const purchases = await asked.freeze(tx, catalog);
  // Without the prices, which may change between a call and its repeat.
  const drawn = purchases.map(({ order, references }) => [
    { ...order, model: order.model.id },
    references.map(({ asset }) => asset.id),
  ]);
  return {
    purchases,
    joinDigest: digestOf([workspaceId, keyId ?? userId, asked.fingerprint, drawn]),
  };
}

/** One caller's requests, each answered as if those before it had been committed. A refusal concerns one alone. */
async function admitGroup(tx: Queries, group: Asked[]): Promise<(Answer | Error)[]> {
  if (!group[0]) return [];
  const { services, caller } = group[0];
  const till = await Till.open(tx, services, caller);
  const known = await worksByRequestId(tx, caller, group);
  const catalog = await readCatalog(tx, services.providers);

  const frozen = new Map<Asked, Frozen | AppError>();
  for (const asked of group) {
    if (!known.has(asked.requestId))
      frozen.set(asked, await freeze(tx, catalog, asked).catch(asRefusal));
  }
  const open = await joinableWorks(
    tx,
    [...frozen].flatMap(([{ requestId }, one]) =>
      requestId || one instanceof AppError ? [] : one.joinDigest,
    ),
  );

  async function answer(asked: Asked): Promise<Answer> {
    const { operation, requestId, fingerprint } = asked;
    const earlier = known.get(requestId);
    if (earlier?.fingerprint === fingerprint) return { workId: earlier.id, how: 'replayed' };
    const wanted = earlier ? undefined : frozen.get(asked);
    if (!wanted) {
      throw new AppError(
        'request_conflict',
        `The requestId ${requestId} was used with other input. Nothing was bought.`,
      );
    }
    if (wanted instanceof AppError) throw wanted;
    const { purchases, joinDigest } = wanted;
    const twin = !requestId && open.get(joinDigest);
    if (twin) {
      await tx.work.updateMany({ where: { id: twin }, data: { awaitsAnswer: true } });
      return { workId: twin, how: 'joined' };
    }

    const work = { operation, requestId, fingerprint, joinDigest, awaitsAnswer: !requestId };
    const bought = await till.add(work, purchases, asked.maxCredits);
    if (requestId) known.set(requestId, { id: bought.workId, fingerprint });
    open.set(joinDigest, bought.workId);
    return { ...bought, how: 'admitted' };
  }

  const answers: (Answer | Error)[] = [];
  for (const asked of group) answers.push(await answer(asked).catch(asRefusal));
  await till.close();
  return answers;
}

const admit = groupedCommits(admitGroup);

/** Buys what a request asks for, unless that request has been seen before. */
export async function admitWork(
  services: PurchaseServices,
  caller: Caller,
  request: WorkRequest,
): Promise<Admission> {
  const fingerprint = digestOf([request.operation, request.input]);
  const group = request.alone
    ? crypto.randomUUID()
    : `${caller.workspaceId} ${caller.keyId ?? caller.userId}`;
  const { jobs = [], ...admission } = await admit(
    services.db,
    { ...request, services, caller, fingerprint },
    group,
  );
  await announceBought(services, jobs);
  return { ...admission, unnamed: !request.requestId };
}
