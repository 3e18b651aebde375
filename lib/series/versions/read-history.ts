import type { Database, Queries } from '@/lib/platform/database/connection';
import { changeSetIdOf } from '@/lib/rules/change-set-id';
import { AppError } from '@/lib/rules/errors';
import { cachedPerSeries } from '../series-cache';
import { groupChangeSets, type ChangeSet, type Header } from './change-sets';
import { readEdits, versionsBearingOn, type Edit } from './edits';
import { readChanges, shapeOf, versionsOf, type Versioned } from './read-version';

/** Version headers stay in memory, so they list only this many cells: enough for an edit of one entry. */
const CELLS_IN_A_HEADER = 8;

function readHeaders(db: Queries, newest: Versioned, after: number): Promise<Header[]> {
  return db.$queryRaw<Header[]>`
    SELECT version, "userId", "keyId", "conversationId", "conversationGiven", "restoredVersion",
      "undoneVersion", "createdAt",
      (SELECT array_agg(cell) FROM jsonb_object_keys(changes) cell HAVING count(*) <= ${CELLS_IN_A_HEADER}) AS cells
    FROM ${versionsOf(newest)} AND version > ${after} AND version <= ${newest.version} ORDER BY version`;
}

export async function readChangeSets(db: Queries, newest: Versioned): Promise<ChangeSet[]> {
  return groupChangeSets(await readHeaders(db, newest, 0));
}

/** A change set may reach back to any version. Versions never change, so each header is read only once. */
const viewHistory = cachedPerSeries<{ headers: Header[]; sets: ChangeSet[] }, Versioned>(
  async (db, _key, known, newest) => {
    const { version } = newest;
    if (known?.headers.length === version) return known;
    const earlier = known?.headers.slice(0, version) ?? [];
    const headers = [...earlier, ...(await readHeaders(db, newest, earlier.length))];
    return { headers, sets: groupChangeSets(headers) };
  },
);

/** As `readChangeSets`, for a read outside any transaction. Others share the result. */
export async function viewChangeSets(db: Database, newest: Versioned): Promise<ChangeSet[]> {
  return (await viewHistory(db, newest.flowId + (newest.episodeId ?? ''), newest)).sets;
}

export function changeSetIdIn({ flowId, episodeId }: Versioned, version: number): string {
  return changeSetIdOf(episodeId ?? flowId, version);
}

export function findChangeSet(
  newest: Versioned,
  sets: ChangeSet[],
  changeSetId: string,
): ChangeSet {
  const set = sets.find(({ versions }) =>
    versions.some(({ version }) => changeSetIdIn(newest, version) === changeSetId),
  );
  if (set) return set;
  throw new AppError('not_found', `The ${shapeOf(newest).noun} has no change set ${changeSetId}.`, {
    next: "Take a changeSetId from list_versions. An episode's needs its episodeId.",
  });
}

/** The edits of each of the `wanted` versions, by version. */
export async function readEditsOf(
  db: Queries,
  newest: Versioned,
  sets: ChangeSet[],
  wanted: Header[],
): Promise<Map<number, Edit[]>> {
  const needed = versionsBearingOn(
    wanted,
    sets.flatMap(({ versions }) => versions),
  );
  const versions = await readChanges(db, newest, needed);
  return readEdits(
    shapeOf(newest),
    newest,
    versions,
    new Set(wanted.map(({ version }) => version)),
  );
}
