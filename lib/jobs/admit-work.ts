import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { digestOf, newId } from '@/lib/platform/ids';
import type { PurchaseServices } from './dispatcher';
import { OPEN_STATUSES } from './job.contract';
import { spend, type Purchase } from './spend';

export interface WorkRequest {
  operation: string;
  requestId?: string;
  /** The caller's input, without what leaves the purchase the same. It tells a replay from a clash. */
  input: unknown;
  /** Decides what to buy. It runs in the admission transaction, and never for a replay. */
  freeze(tx: Queries): Promise<Purchase[]>;
}

export interface Admission {
  workId: string;
  /** `replayed`: its requestId was known. `joined`: it had none, and an identical call is open. */
  how: 'admitted' | 'replayed' | 'joined';
}

interface NewWork {
  operation: string;
  requestId?: string;
  fingerprint: string;
  joinDigest?: string;
  maxConcurrency?: number;
}

export async function insertWork(
  tx: Queries,
  { workspaceId, userId, keyId }: Caller,
  work: NewWork,
): Promise<string> {
  const id = newId('w');
  const { requestId = crypto.randomUUID(), joinDigest = id } = work;
  await tx.work.createMany({
    data: { ...work, id, workspaceId, userId, keyId, requestId, joinDigest },
  });
  return id;
}

/** Buys what a request asks for, unless that request has been seen before. */
export function admitWork(
  services: PurchaseServices,
  caller: Caller,
  request: WorkRequest,
): Promise<Admission> {
  const { workspaceId } = caller;
  const { operation, requestId } = request;
  const fingerprint = digestOf([operation, request.input]);

  return spend<Admission>(services, caller, async (tx, buy) => {
    const earlier =
      requestId &&
      (await tx.work.findUnique({ where: { workspaceId_requestId: { workspaceId, requestId } } }));
    if (earlier) {
      if (earlier.fingerprint === fingerprint) return { workId: earlier.id, how: 'replayed' };
      throw new AppError(
        'request_conflict',
        `The requestId ${requestId} was used with other input. Nothing was bought.`,
      );
    }

    const purchases = await request.freeze(tx);
    const joinDigest = digestOf([
      workspaceId,
      caller.keyId ?? caller.userId,
      fingerprint,
      purchases,
    ]);
    // MCP clients reissue a call whose stream broke.
    const open = { some: { status: { in: [...OPEN_STATUSES] } } };
    const twin = !requestId && (await tx.work.findFirst({ where: { joinDigest, jobs: open } }));
    if (twin) return { workId: twin.id, how: 'joined' };

    const workId = await insertWork(tx, caller, { operation, requestId, fingerprint, joinDigest });
    await buy(workId, purchases);
    return { workId, how: 'admitted' };
  });
}
