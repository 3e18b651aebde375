import type { AccessScope } from '@/lib/platform/caller';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { digestOf } from '@/lib/platform/ids';
import { AppError } from '@/lib/rules/errors';
import type { FlowSave } from '@/prisma/client/client';

interface Saving<Saved> {
  write(tx: Queries): Promise<Saved>;
  /** What a replay will need of the result. */
  record(
    saved: Saved,
  ): Pick<FlowSave, 'flowId' | 'version'> & { episodeId?: string; episodeIds?: string[] };
  /** Reads the version that the first call got. */
  replay(tx: Queries, earlier: FlowSave): Promise<Saved>;
}

/** Runs a save in a transaction, once for each requestId. */
export function saveOnce<Saved>(
  db: Database,
  { workspaceId }: AccessScope,
  input: { requestId?: string },
  { write, record, replay }: Saving<Saved>,
): Promise<Saved> {
  const { requestId } = input;
  if (requestId === undefined) return db.$transaction(write);
  const key = { workspaceId, requestId };
  const fingerprint = digestOf(input);
  return db.$transaction(async (tx) => {
    // What is being created has no row to lock yet.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${workspaceId}), hashtext(${requestId}))`;
    const earlier = await tx.flowSave.findUnique({ where: { workspaceId_requestId: key } });
    if (earlier?.fingerprint === fingerprint) return replay(tx, earlier);
    if (earlier) {
      throw new AppError(
        'request_conflict',
        `The requestId ${requestId} was used for a different save.`,
      );
    }
    const saved = await write(tx);
    const { flowId, episodeId, episodeIds, version } = record(saved);
    await tx.flowSave.createMany({
      data: { ...key, fingerprint, flowId, episodeId, episodeIds, version },
    });
    return saved;
  });
}
