import { dequal } from 'dequal/lite';
import { AppError, invalidField } from '../errors';
import { idsOf, locateEntries, type Located, type Node, type Shape } from './document-shape';
import { takenId } from './entry-id';
import { mergeFields, type Conflict, type Merge } from './merge-fields';
import { movedBetween } from './order';

export interface Move {
  id: string;
  afterId?: string;
  toEnd?: boolean;
}

export type Patch = Node & {
  version?: number;
  /** Ids that the caller has chosen for entries that this patch adds. */
  newIds?: string[];
  remove?: string[];
  move?: Move[];
};

/**
 * Merges a partial update that was made on `base` into `current`. Neither is changed, and the
 * result counts only when there is no conflict. The server saves by it, and the browser shows
 * waiting edits by it.
 */
export function applyPatch<Document extends Node>(
  shape: Shape,
  { current, base }: { current: Document; base: Document },
  patch: Patch,
): { document: Document; conflicts: Conflict[] } {
  const document = structuredClone(current);
  const merge: Merge = {
    removed: new Set(patch.remove),
    newIds: new Set(patch.newIds),
    written: new Set(),
    conflicts: [],
    echoesBase: patch.version !== undefined,
  };
  const seen = locateEntries(shape, base);
  const now = locateEntries(shape, document);
  const taken = patch.newIds?.find((id) => now.has(id) || seen.has(id));
  if (taken) throw takenId(taken);
  const leaving = findRemovals(merge, now, seen);
  mergeFields(merge, shape, document, base, patch);
  if (patch.move) moveEntries(merge, patch.move, locateEntries(shape, document), seen);
  // Last, so that one save can put an entry after another that it removes.
  for (const { entry, list } of leaving) list.entries.splice(list.entries.indexOf(entry), 1);
  return { document, conflicts: merge.conflicts };
}

export function refuseConflicts(
  conflicts: Conflict[],
  base: { version: number },
  current: { version: number },
): void {
  if (conflicts.length === 0) return;
  const more = conflicts.length > 1 ? ` and ${conflicts.length - 1} more` : '';
  throw new AppError(
    'version_conflict',
    `Someone changed ${conflicts[0]?.path}${more} since version ${base.version}. Nothing was saved.`,
    { conflicts, currentVersion: current.version },
  );
}

function unknownId(id: string): AppError {
  return new AppError('not_found', `The series has no entry with the id ${id}.`, {
    next: /^(episode|scene|shot)_/.test(id)
      ? 'Episodes, scenes and shots are removed and moved with save_episode.'
      : 'Take ids from get_flow.',
  });
}

function findRemovals(
  merge: Merge,
  now: Map<string, Located>,
  seen: Map<string, Located>,
): Located[] {
  const found = [...merge.removed].flatMap((id) => {
    if (!now.has(id) && !seen.has(id)) throw unknownId(id);
    return now.get(id) ?? [];
  });
  // A removal changes all that it removes, so it clashes with any edit in there.
  for (const { entry, list } of found) {
    if (!dequal(entry, seen.get(entry.id)?.entry)) {
      merge.conflicts.push({ path: `${list.path}.${entry.id}`, current: entry });
    }
  }
  return found;
}

function moveEntries(
  merge: Merge,
  moves: Move[],
  now: Map<string, Located>,
  seen: Map<string, Located>,
): void {
  const find = (id: string): Located | undefined => {
    const gone = seen.get(id);
    if (now.has(id)) return now.get(id);
    if (!gone) throw unknownId(id);
    merge.conflicts.push({ path: `${gone.list.path}.${id}`, current: null });
    return undefined;
  };
  const lists = new Map(
    moves
      .map(({ id }) => [now.get(id)?.list, seen.get(id)?.list] as const)
      .filter(([, before]) => before),
  );
  const movedSince = new Set(
    [...lists].flatMap(([after, before]) =>
      after && before ? [...movedBetween(idsOf(before), idsOf(after))] : [],
    ),
  );
  for (const { id, afterId, toEnd } of moves) {
    const [moving, anchor] = [find(id), afterId === undefined ? undefined : find(afterId)];
    if (!moving || (afterId !== undefined && !anchor)) continue;
    const { entries, path } = moving.list;
    if (anchor && (anchor === moving || anchor.list !== moving.list)) {
      throw invalidField('move', `${afterId} must be another entry of the list that ${id} is in`);
    }
    const index = entries.indexOf(moving.entry);
    if (toEnd ? index === entries.length - 1 : entries[index - 1]?.id === afterId) continue;
    if (movedSince.has(id))
      merge.conflicts.push({ path: `${path}.${id}.position`, current: index });
    entries.splice(index, 1);
    // From the end, where the anchors of a long run of new entries are.
    if (toEnd) entries.push(moving.entry);
    else entries.splice(anchor ? entries.lastIndexOf(anchor.entry) + 1 : 0, 0, moving.entry);
  }
}
