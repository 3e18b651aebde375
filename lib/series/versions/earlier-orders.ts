import type { Queries } from '@/lib/platform/database/connection';
import { idsOf, listsIn } from '@/lib/rules/patches/document-shape';
import type { ChangeSet } from './change-sets';
import type { Edit } from './edits';
import { readEditsOf } from './read-history';
import { shapeOf, versionsOf, type Versioned } from './read-version';

/** Each neighbour that has come back needs one, and each is read with all the versions after it. */
const MAX_VERSIONS = 50;

/**
 * For undoing `edits`: the orders from before `version`, newest first, that held an entry which
 * their lists lacked then and have now.
 */
export async function readEarlierOrders(
  db: Queries,
  current: Versioned,
  sets: ChangeSet[],
  version: number,
  edits: Edit[],
): Promise<string[][]> {
  const orders = new Map(edits.flatMap(({ path, order }) => (order ? [[path, order]] : [])));
  const arrivals = [...listsIn(shapeOf(current), current)].flatMap((list) => {
    const order = orders.get(list.path);
    const known = new Set([...(order?.before ?? []), ...(order?.after ?? [])]);
    return order ? idsOf(list).filter((id) => !known.has(id)) : [];
  });
  if (arrivals.length === 0) return [];
  const rows = await db.$queryRaw<{ version: number }[]>`
    SELECT version FROM ${versionsOf(current)} AND version < ${version}
      AND EXISTS (SELECT FROM jsonb_each_text(changes) WHERE value = ANY(${arrivals}::text[]))
    ORDER BY version DESC LIMIT ${MAX_VERSIONS}`;
  if (rows.length === 0) return [];
  const wanted = new Set(rows.map((row) => row.version));
  const headers = sets.flatMap(({ versions }) => versions).filter((one) => wanted.has(one.version));
  const earlier = [...(await readEditsOf(db, current, sets, headers)).values()].flat();
  return [...new Set(earlier.flatMap(({ order }) => (order ? [order.before] : [])))];
}
