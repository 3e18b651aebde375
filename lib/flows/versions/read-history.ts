import type { Database, Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { FLOW_SHAPE } from '../document-shape';
import type { Flow } from '../flow.contract';
import { readChanges } from '../read-flow';
import { remembering } from '../remembering';
import { groupChangeSets, type ChangeSet, type Header } from './change-sets';
import { readEdits, type Edit } from './edits';
import { changeSetIdOf } from './list-versions.contract';

function readHeaders(db: Queries, flowId: string, after: number, upTo: number): Promise<Header[]> {
  return db.$queryRaw<Header[]>`
    SELECT version, "userId", "keyId", "conversationId", "conversationGiven", "restoredVersion",
      "undoneVersion", "createdAt",
      (SELECT min(cell) FROM jsonb_object_keys(changes) cell HAVING count(*) = 1) AS "soleCell"
    FROM "FlowVersion" WHERE "flowId" = ${flowId} AND version > ${after} AND version <= ${upTo} ORDER BY version`;
}

export async function readChangeSets(db: Queries, { flowId, version }: Flow): Promise<ChangeSet[]> {
  return groupChangeSets(await readHeaders(db, flowId, 0, version));
}

/** Versions never change, and a set may reach back to any of them, so each header is read once. */
const viewHistory = remembering<{ headers: Header[]; sets: ChangeSet[] }, number>(
  async (db, flowId, known, version) => {
    if (known?.headers.length === version) return known;
    const earlier = known?.headers.slice(0, version) ?? [];
    const headers = [...earlier, ...(await readHeaders(db, flowId, earlier.length, version))];
    return { headers, sets: groupChangeSets(headers) };
  },
);

/** As `readChangeSets`, for a read outside any transaction. Others share the result. */
export async function viewChangeSets(
  db: Database,
  { flowId, version }: Flow,
): Promise<ChangeSet[]> {
  return (await viewHistory(db, flowId, version)).sets;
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
