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
    select: { version: true, document: true, archivedAt: true },
  });
  if (!row) {
    throw new AppError('not_found', `There is no series ${flowId}.`, {
      next: 'Take a flowId from list_flows.',
    });
  }
  const archived = row.archivedAt && { archived: true };
  return { flowId, version: row.version, ...archived, ...flowContentSchema.parse(row.document) };
}

/** What each version after `since` changed, newest first. */
export async function readChanges(
  db: Queries,
  newest: Flow,
  since: number,
): Promise<{ version: number; changes: Changes }[]> {
  const rows = await db.flowVersion.findMany({
    where: { flowId: newest.flowId, version: { gt: since, lte: newest.version } },
    orderBy: { version: 'desc' },
    select: { version: true, changes: true },
  });
  return rows as { version: number; changes: Changes }[];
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
  const changes = (await readChanges(db, newest, version)).map((row) => row.changes);
  return { ...undoChanges(FLOW_SHAPE, newest, changes), flowId, version };
}
