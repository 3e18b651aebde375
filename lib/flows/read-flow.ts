import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { FLOW_SHAPE } from './document-shape';
import { flowContentSchema, type Flow } from './flow.contract';
import { undoChanges, type Changes } from './history';

export function flowsWithin({ workspaceId, flowId }: Reach): { workspaceId: string; id?: string } {
  return { workspaceId, id: flowId ?? undefined };
}

export async function readFlow(db: Queries, reach: Reach, flowId: string): Promise<Flow> {
  const row = await db.flow.findFirst({
    where: { ...flowsWithin(reach), AND: { id: flowId } },
    select: { version: true, document: true },
  });
  if (!row) {
    throw new AppError('not_found', `There is no series ${flowId}.`, {
      next: 'Take a flowId from list_flows.',
    });
  }
  return { flowId, version: row.version, ...flowContentSchema.parse(row.document) };
}

/** Reads a flow, and keeps every other writer waiting until the transaction ends. */
export async function lockFlow(tx: Queries, reach: Reach, flowId: string): Promise<Flow> {
  await tx.$executeRaw`SELECT FROM "Flow" WHERE id = ${flowId} AND "workspaceId" = ${reach.workspaceId} FOR NO KEY UPDATE`;
  return readFlow(tx, reach, flowId);
}

/** An earlier version of `newest`. Versions never change, so this needs no lock. */
export async function readVersion(db: Queries, newest: Flow, version: number): Promise<Flow> {
  const { flowId } = newest;
  if (version === newest.version) return newest;
  if (version > newest.version) {
    throw new AppError(
      'not_found',
      `The series has no version ${version}; its newest is ${newest.version}.`,
    );
  }
  const since = await db.flowVersion.findMany({
    where: { flowId, version: { gt: version, lte: newest.version } },
    orderBy: { version: 'desc' },
    select: { changes: true },
  });
  const changes = since.map((row) => row.changes as Changes);
  return { ...undoChanges(FLOW_SHAPE, newest, changes), flowId, version };
}
