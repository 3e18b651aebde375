import type { ImportedEpisode } from '@/lib/imports/import-file.contract';
import type { Choice, Conflict, Resolve } from '@/lib/imports/revision.contract';
import { conflictKey } from '@/lib/rules/conflict-key';

export function conflictsIn(episodes: ImportedEpisode[] = []): Conflict[] {
  return episodes.flatMap(({ revision }) => revision?.conflicts ?? []);
}

/** A choice for each of these conflicts, and for no other. */
export function choicesIn(conflicts: Conflict[], resolve: Resolve = 'board'): Choice[] {
  const named = Array.isArray(resolve) ? resolve : [];
  const takes = new Map(named.map(({ id, field, take }) => [conflictKey(id, field), take]));
  return conflicts.map(({ id, field }) => ({
    id,
    field,
    take: resolve === 'file' ? 'file' : (takes.get(conflictKey(id, field)) ?? 'board'),
  }));
}
