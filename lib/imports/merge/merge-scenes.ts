import { conflictKey } from '@/lib/rules/conflict-key';
import { SCENE_FIELDS } from '../revision.contract';
import type { Alignment, Order, SceneSides } from './align';
import type { Choices } from './choices';
import { mergeOrder } from './merge-order';
import { BLANK_SCENE, isSame, withFields, type SceneFields } from './outline';

export type MergedScene = SceneFields & { id: string };

export interface SceneMerge {
  /** Each scene that the file or the board has, whether or not it will stand. */
  scenes: Map<string, MergedScene>;
  /** Those that the board deleted, and that the caller has chosen to have back. */
  wantedBack: Set<string>;
}

function mergeScene(choices: Choices, { id, base, file, board }: SceneSides): MergedScene {
  const { shots, ...start } = withFields({ ...BLANK_SCENE, id, shots: {} }, board ?? base);
  if (!file) return start;
  if (!board) return withFields<MergedScene>(start, file.stated);
  const before = base && withFields(base, file.impliedBefore);
  return choices.mergeFields(SCENE_FIELDS, before, file.stated, start);
}

/** The scenes' own fields. Which of them stand depends on their shots, and is decided after those. */
export function mergeSceneFields({ scenes }: Alignment, choices: Choices): SceneMerge {
  const merge: SceneMerge = { scenes: new Map(), wantedBack: new Set() };
  for (const sides of scenes.values()) {
    const { id, base, file, board } = sides;
    if (file ?? board) merge.scenes.set(id, mergeScene(choices, sides));
    if (!file || board) continue;
    const isChanged = SCENE_FIELDS.some((field) => {
      const [was, now] = [base?.[field], file.stated[field]];
      return was !== undefined && now !== undefined && !isSame(was, now);
    });
    // With no base, a scene that has shots comes with whichever of them is taken.
    const isOpen = choices.isOpen(id, 'scene') && (base !== undefined || file.shots.length === 0);
    const clash = { id, field: 'scene' as const, base: base?.heading, file: file.stated.heading };
    if ((isChanged || isOpen) && choices.takesFile(clash)) merge.wantedBack.add(id);
  }
  return merge;
}

/** The ids of the scenes that stand, in order. `shots` has those of each scene's shots. */
export function mergeSceneOrder(
  { scenes, order }: Alignment,
  choices: Choices,
  merge: SceneMerge,
  shots: Order,
): string[] {
  const inConflict = new Set(choices.conflicts.map(({ id }) => id));
  function stands({ id, base, file, board }: SceneSides): boolean {
    const own = shots.get(id) ?? [];
    const isOpen = choices.isOpen(id, 'scene');
    // A cut scene that stays for a shot's conflict goes when that is settled.
    if (!file && own.some((shot) => choices.open.has(conflictKey(shot, 'shot'))))
      if (base ?? isOpen) choices.open.add(conflictKey(id, 'scene'));
    if (own.length > 0 || merge.wantedBack.has(id)) return true;
    if (file && (board ?? base ?? isOpen)) return board !== undefined;
    if (file) {
      const ids = order.file.get(id) ?? [];
      // Its shots stay where the board has them. Unless a conflict says so, this one does.
      if (ids.some((shot) => inConflict.has(shot))) return false;
      return (
        ids.length === 0 || choices.takesFile({ id, field: 'scene', file: file.stated.heading })
      );
    }
    if (!board || (!base && !isOpen)) return board !== undefined;
    const edited = SCENE_FIELDS.filter(
      (field) => !isSame(board[field], base?.[field] ?? BLANK_SCENE[field]),
    );
    const clash = {
      id,
      field: 'scene' as const,
      base: base?.heading,
      board: board.heading,
      edited,
    };
    return edited.length > 0 && !choices.takesFile(clash);
  }

  const asList = (one: Order): Order => new Map([['', [...one.keys()]]]);
  const merged = mergeOrder({
    order: { base: asList(order.base), file: asList(order.file), board: asList(order.board) },
    choices,
    present: new Set([...scenes.values()].filter(stands).map(({ id }) => id)),
    holdersOf: (id) => [id],
    describe: (_, after) =>
      after ? `After ${merge.scenes.get(after)?.heading || 'a scene with no heading'}` : 'First',
  });
  return merged.get('') ?? [];
}
