import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { FLOW_SHAPE } from './document-shape';
import { flowContentSchema, type Flow } from './flow.contract';
import { undoChanges, type Changes } from './history';
import { remembering } from './remembering';

export function flowsWithin({ workspaceId, flowId }: Reach): { workspaceId: string; id?: string } {
  return { workspaceId, id: flowId ?? undefined };
}

/** `known` is returned as it is, with no document read, if it is still the newest. */
export async function readFlow(
  db: Queries,
  reach: Reach,
  flowId: string,
  known?: Flow,
): Promise<Flow> {
  const [row] = await db.$queryRaw<{ version: number; archived: boolean; document: unknown }[]>`
    SELECT version, archived,
      CASE WHEN (version, archived) <> (${known?.version ?? 0}::int, ${known?.archived ?? false}::boolean) THEN document END AS document
    FROM (SELECT *, "archivedAt" IS NOT NULL AS archived FROM "Flow") AS flow
    WHERE id = ${flowId} AND "workspaceId" = ${reach.workspaceId} AND id = ${reach.flowId ?? flowId}`;
  if (!row) {
    throw new AppError('not_found', `There is no series ${flowId}.`, {
      next: 'Take a flowId from list_flows.',
    });
  }
  const { version, archived, document } = row;
  if (known && !document) return known;
  return { flowId, version, ...(archived && { archived }), ...flowContentSchema.parse(document) };
}

/** As `readFlow`, for a read outside any transaction. Others share the result, so never change it. */
export const viewFlow = remembering((db, flowId, known: Flow | undefined, reach: Reach) =>
  readFlow(db, reach, flowId, known),
);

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
