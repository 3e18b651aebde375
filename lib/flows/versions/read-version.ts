import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { FLOW_SHAPE, type Node, type Shape } from '../document-shape';
import { EPISODE_SHAPE } from '../episodes/stored-episode';
import { undoChanges, type Changes } from '../history';

/** A flow or a stored episode. Each has a history of its own. */
export type Versioned = Node & { flowId: string; episodeId?: string; version: number };

export function shapeOf({ episodeId }: Versioned): Shape {
  return episodeId ? EPISODE_SHAPE : FLOW_SHAPE;
}

/** What each version after `since` changed, newest first. */
export async function readChanges(
  db: Queries,
  { flowId, episodeId, version }: Versioned,
  since: number,
): Promise<{ version: number; changes: Changes }[]> {
  const where = { flowId, version: { gt: since, lte: version } };
  const rest = { orderBy: { version: 'desc' }, select: { version: true, changes: true } } as const;
  const rows = await (episodeId
    ? db.episodeVersion.findMany({ where: { ...where, episodeId }, ...rest })
    : db.flowVersion.findMany({ where, ...rest }));
  return rows as { version: number; changes: Changes }[];
}

export function noSuchVersion(newest: Versioned, version: number): AppError {
  return new AppError(
    'not_found',
    `The ${shapeOf(newest).noun} has no version ${version}; its newest is ${newest.version}.`,
  );
}

/** An earlier version of `newest`. Versions never change, so this needs no lock. */
export async function readVersion<Document extends Versioned>(
  db: Queries,
  newest: Document,
  version: number,
): Promise<Document> {
  if (version === newest.version) return newest;
  if (version > newest.version) throw noSuchVersion(newest, version);
  const changes = (await readChanges(db, newest, version)).map((row) => row.changes);
  return {
    ...newest,
    archived: undefined,
    ...undoChanges(shapeOf(newest), newest, changes),
    version,
  };
}
