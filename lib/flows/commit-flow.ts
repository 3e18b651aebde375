import type { Call, Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { digestOf, newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { blankNode, FLOW_SHAPE } from './document-shape';
import { flowContentSchema, type Flow } from './flow.contract';
import { readFlow, readVersion } from './read-flow';
import { announceVersion } from './write-version';

/** Version 0 of a series that is about to be created. */
export function startFlow(reach: Reach): Flow {
  if (reach.flowId) {
    throw new AppError(
      'forbidden',
      'This key is restricted to one series, and cannot create another.',
      { next: `Pass the flowId ${reach.flowId}.` },
    );
  }
  return { flowId: newId('flow'), version: 0, ...flowContentSchema.parse(blankNode(FLOW_SHAPE)) };
}

/** A replay gets the version that the first call got. */
async function findReplay(
  tx: Queries,
  reach: Reach,
  key: { workspaceId: string; requestId: string },
  fingerprint: string,
): Promise<Flow | null> {
  // A series that is being created has no row to lock yet.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${key.workspaceId}), hashtext(${key.requestId}))`;
  const earlier = await tx.flowSave.findUnique({ where: { workspaceId_requestId: key } });
  if (!earlier) return null;
  if (earlier.fingerprint !== fingerprint) {
    throw new AppError(
      'request_conflict',
      `The requestId ${key.requestId} was used for a different save.`,
    );
  }
  return readVersion(tx, await readFlow(tx, reach, earlier.flowId), earlier.version);
}

/**
 * Runs `write` in a transaction, once for each requestId, and tells the open tabs. `write` returns
 * the flow as it found it, and what `writeVersion` made of it.
 */
export async function commitFlow(
  platform: Platform,
  { caller }: Call,
  input: { requestId?: string },
  write: (tx: Queries) => Promise<{ current: Flow; saved: Flow }>,
): Promise<Flow> {
  const { requestId } = input;
  const request = requestId === undefined ? null : { workspaceId: caller.workspaceId, requestId };
  const fingerprint = request ? digestOf(input) : '';

  const { flow, changed } = await platform.db.$transaction(async (tx) => {
    const replay = request && (await findReplay(tx, caller, request, fingerprint));
    if (replay) return { flow: replay, changed: false };
    const { current, saved } = await write(tx);
    if (request) {
      await tx.flowSave.createMany({
        data: { ...request, fingerprint, flowId: saved.flowId, version: saved.version },
      });
    }
    return { flow: saved, changed: saved !== current };
  });
  if (changed) announceVersion(platform, caller, flow);
  return flow;
}
