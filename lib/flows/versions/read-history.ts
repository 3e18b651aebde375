import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { FLOW_SHAPE } from '../document-shape';
import type { Flow } from '../flow.contract';
import { readChanges } from '../read-flow';
import { groupChangeSets, type ChangeSet, type Header } from './change-sets';
import { readEdits, type Edit } from './edits';
import { changeSetIdOf } from './list-versions.contract';

export async function readChangeSets(db: Queries, { flowId, version }: Flow): Promise<ChangeSet[]> {
  const headers = await db.$queryRaw<Header[]>`
    SELECT version, "userId", "keyId", "conversationId", "conversationGiven", "restoredVersion",
      "undoneVersion", "createdAt",
      (SELECT min(cell) FROM jsonb_object_keys(changes) cell HAVING count(*) = 1) AS "soleCell"
    FROM "FlowVersion" WHERE "flowId" = ${flowId} AND version <= ${version} ORDER BY version`;
  return groupChangeSets(headers);
}

export function findChangeSet(flowId: string, sets: ChangeSet[], changeSetId: string): ChangeSet {
  const set = sets.find(({ versions }) =>
    versions.some(({ version }) => changeSetIdOf(flowId, version) === changeSetId),
  );
  if (set) return set;
  throw new AppError('not_found', `The series has no change set ${changeSetId}.`, {
    next: 'Take a changeSetId from list_versions.',
  });
}

/** The edits of each of these versions, by version. */
export async function readEditsOf(
  db: Queries,
  newest: Flow,
  headers: Header[],
): Promise<Map<number, Edit[]>> {
  const wanted = new Set(headers.map(({ version }) => version));
  const oldest = headers.reduce((least, { version }) => Math.min(least, version), newest.version);
  return readEdits(FLOW_SHAPE, newest, await readChanges(db, newest, oldest - 1), wanted);
}
