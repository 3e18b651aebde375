import { EPISODE_SHAPE, type StoredEpisode } from '@/lib/rules/patches/stored-episode';
import type { Edit } from '../versions/edits';
import { undoEdits, type SkippedEdit } from '../versions/undo-edits';
import { tiedShots, WORD_FIELDS } from './tied-shots';
import { draftWithout } from './undo-imports';

function withoutDraft({ fields: { draft, ...fields }, ...edit }: Edit): Edit {
  return { ...edit, fields };
}

function leavesWords({ edit, field }: SkippedEdit): boolean {
  return edit.change !== 'moved' && (field === undefined || WORD_FIELDS.includes(field));
}

/** `undoEdits` for an episode, in which a split or a join is undone whole or not at all. */
export function undoEpisodeEdits(
  current: StoredEpisode,
  versions: Edit[][],
  earlierOrders: string[][],
): { document: StoredEpisode; left: SkippedEdit[] } {
  const draft = versions.reduce(draftWithout, current.draft);
  const all = versions.map((edits) => edits.map(withoutDraft));
  const spared = new Set<string>();
  const reasons: SkippedEdit[] = [];
  for (;;) {
    const wanted = all.map((edits) => edits.filter(({ id }) => !spared.has(id)));
    const { document, left } = undoEdits(EPISODE_SHAPE, current, wanted, earlierOrders);
    const count = spared.size;
    const stuck = left.filter(leavesWords).map(({ edit }) => edit.id);
    for (const edits of all)
      for (const tied of tiedShots(edits, [...stuck, ...spared])) spared.add(tied);
    if (spared.size === count)
      return { document: { ...document, draft }, left: [...reasons, ...left] };
    reasons.push(...left.filter(({ edit }) => spared.has(edit.id)));
  }
}
