import type { Alignment, ShotSides } from './align';
import { BoardTexts } from './board-texts';
import { parentsIn } from './merge-order';
import { textOf, type BoardShot, type TextField, type Texts } from './outline';
import {
  MIN_TELLING_WORDS,
  traceWords,
  type Piece,
  type ShotText,
  type Trace,
} from './trace-words';
import { wordingOf, wordsIn, type Word } from './words';

/**
 * Shots whose words must be merged as one, or a sentence would be doubled or dropped. Most shots
 * are a passage by themselves.
 */
export interface Passage {
  all: ShotSides[];
  /** Those that each side has, in its order. */
  base: ShotSides[];
  file: ShotSides[];
  board: ShotSides[];
  /** The board and the file have each added the same sentence, in different shots. */
  isRepeated: boolean;
}

const SIDES = ['base', 'file', 'board'] as const;
type SideName = (typeof SIDES)[number];

export const textsOn = (side: SideName, shot: ShotSides): Partial<Texts> | undefined =>
  side === 'file' ? shot.file?.stated : shot[side];

/** Sets of ids that can be joined. */
class Groups {
  readonly #parents = new Map<string, string>();

  of(id: string): string {
    let root = id;
    for (let next; (next = this.#parents.get(root));) root = next;
    if (root !== id) this.#parents.set(id, root);
    return root;
  }

  join(a: string, b: string): void {
    if (this.of(a) !== this.of(b)) this.#parents.set(this.of(b), this.of(a));
  }
}

const withoutCues = (words: Word[]): Word[] => words.map((word) => ({ ...word, cue: '' }));

type InOrder = Record<SideName, ShotSides[]>;

function trace(sides: InOrder, side: SideName, field?: TextField): Trace {
  const textsOf = (name: SideName): ShotText[] =>
    sides[name].flatMap((shot) => {
      const texts = textsOn(name, shot) ?? {};
      const text = field ? texts[field] : texts.action === undefined ? undefined : textOf(texts);
      return text === undefined ? [] : { id: shot.id, text };
    });
  const wordsOf = (text: string): Word[] =>
    field ? wordsIn(field, text) : withoutCues(wordsIn('dialogue', text));
  // With no base, no words can have come from one.
  return traceWords(wordsOf, textsOf('base'), sides.base.length > 0 ? textsOf(side) : []);
}

/** Pairs of a source on the board and a shot of the file, to which each has added one same sentence. */
function repeatsIn({ order }: Alignment, onBoard: Piece[], inFile: Piece[]): [string, string][] {
  const keyOn = (parents: Map<string, string>, { shotId, words }: Piece): string =>
    `${parents.get(shotId)} ${wordingOf(withoutCues(words))}`;
  const [boardParents, fileParents] = [parentsIn(order.board), parentsIn(order.file)];
  const typed = new Map(onBoard.map((piece) => [keyOn(boardParents, piece), piece.sourceId]));
  return inFile.flatMap((piece): [string, string][] => {
    const sourceId =
      piece.words.length >= MIN_TELLING_WORDS && typed.get(keyOn(fileParents, piece));
    return sourceId && sourceId !== piece.shotId ? [[sourceId, piece.shotId]] : [];
  });
}

export function findPassages(alignment: Alignment): { passages: Passage[]; texts: BoardTexts } {
  const { shots, order } = alignment;
  const inOrder = (side: SideName): ShotSides[] =>
    [...order[side].values()].flat().flatMap((id) => shots.get(id) ?? []);
  const sides = { base: inOrder('base'), file: inOrder('file'), board: inOrder('board') };
  const action = trace(sides, 'board', 'action');
  const dialogue = trace(sides, 'board', 'dialogue');
  // A writer may also turn action into a speech, or give a line to someone else.
  const inFile = trace(sides, 'file');

  const groups = new Groups();
  const repeats = repeatsIn(alignment, [...action.novel, ...dialogue.novel], inFile.novel);
  for (const [sourceId, shotId] of repeats) groups.join(sourceId, shotId);
  for (const { sourceId, shotId } of [...inFile.pieces.values()].flat())
    groups.join(sourceId, shotId);
  for (const { sourceId, shotId } of [
    ...action.pieces.values(),
    ...dialogue.pieces.values(),
  ].flat()) {
    const [source, holder] = [shots.get(sourceId), shots.get(shotId)];
    // The file cuts both shots that the board joined, or has the half that the board split off.
    if (holder?.base ? !holder.file && !source?.file : holder?.file) groups.join(sourceId, shotId);
  }

  const repeated = new Set(repeats.map(([id]) => groups.of(id)));
  const passages = new Map<string, Passage>();
  for (const shot of shots.values()) {
    const root = groups.of(shot.id);
    const passage = passages.get(root) ?? {
      all: [],
      base: [],
      file: [],
      board: [],
      isRepeated: repeated.has(root),
    };
    passage.all.push(shot);
    passages.set(root, passage);
  }
  for (const side of SIDES)
    for (const shot of sides[side]) passages.get(groups.of(shot.id))?.[side].push(shot);
  const board = new Map(
    sides.board.flatMap(({ id, board: shot }): [string, BoardShot][] => (shot ? [[id, shot]] : [])),
  );
  return { passages: [...passages.values()], texts: new BoardTexts(board, { action, dialogue }) };
}
