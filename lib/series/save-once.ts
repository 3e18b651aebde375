import type { AccessScope } from '@/lib/platform/caller';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { digestOf } from '@/lib/platform/ids';
import { AppError } from '@/lib/rules/errors';
import type { FlowSave } from '@/prisma/client/client';
import { transactThenIndex } from './episodes/episode-search';

interface Saving<Saved> {
  write(tx: Queries): Promise<Saved>;
  /** What to store with the requestId, so that a repeat of the call gets the same answer. */
  record(
    saved: Saved,
  ): Pick<FlowSave, 'flowId' | 'version'> & { episodeId?: string; episodeIds?: string[] };
  /** Reads the version that the first call got. */
  replay(tx: Queries, earlier: FlowSave): Promise<Saved>;
}

/** The save that this input repeats, if any. A requestId that another save has used is refused. */
export async function findSave(
  db: Queries,
  { workspaceId }: AccessScope,
  input: { requestId?: string },
): Promise<FlowSave | undefined> {
  const { requestId } = input;
  if (requestId === undefined) return undefined;
  const where = { workspaceId_requestId: { workspaceId, requestId } };
  const earlier = await db.flowSave.findUnique({ where });
  if (!earlier || earlier.fingerprint === digestOf(input)) return earlier ?? undefined;
  throw new AppError(
    'request_conflict',
    `The requestId ${requestId} was used for a different save.`,
  );
}

/** Runs a save in a transaction, once for each requestId. */
export async function saveOnce<Saved>(
  db: Database,
  access: AccessScope,
  input: { requestId?: string },
  { write, record, replay }: Saving<Saved>,
): Promise<Saved> {
  const { workspaceId } = access;
  const { requestId } = input;

  async function writeOrReplay(tx: Queries): Promise<Saved> {
    if (requestId === undefined) return write(tx);
    // What is being created has no row to lock yet.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${workspaceId}), hashtext(${requestId}))`;
    const earlier = await findSave(tx, access, input);
    if (earlier) return replay(tx, earlier);
    const saved = await write(tx);
    const { flowId, episodeId, episodeIds, version } = record(saved);
    const fingerprint = digestOf(input);
    await tx.flowSave.createMany({
      data: { workspaceId, requestId, fingerprint, flowId, episodeId, episodeIds, version },
    });
    return saved;
  }

  return transactThenIndex(db, writeOrReplay);
}
