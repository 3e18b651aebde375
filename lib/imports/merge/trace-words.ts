import { tokensOf } from '@/lib/rules/presence/mentions';
import { append, isSame } from './outline';
import { sentencesIn, wordingOf, type Word } from './words';

export interface ShotText {
  id: string;
  text: string;
}

/** Words that stand together in one shot, and that came from one shot of the base. */
export interface Piece {
  shotId: string;
  /** That shot of the base. For words that are new in a new shot, the new shot. */
  sourceId: string;
  /** Orders the pieces of one source. */
  sentence: number;
  words: Word[];
}

export interface Trace {
  /** Those of each shot whose text is not the base's, in order. */
  pieces: Map<string, Piece[]>;
  /** The sentences that the base did not have, each as its own piece. */
  novel: Piece[];
}

type Origin = Pick<Piece, 'sourceId' | 'sentence'>;

/** A sentence of a shot of the base that has changed or gone. */
interface Sought extends Origin {
  words: Word[];
  place: number;
  isFound: boolean;
}

interface Changed {
  id: string;
  words: Word[];
  place: number;
  origins: (Origin | undefined)[];
}

/** A shorter sentence, such as "I know.", may well be written twice. */
export const MIN_TELLING_WORDS = 4;
/** The share of its words that a reworded sentence has from the one that it was. */
const MIN_LIKENESS = 0.6;
/** How many neighbours are compared, so that the work stays linear. */
const MAX_NEIGHBOURS = 60;

function neighboursIn<One extends { place: number }>(all: One[]): (place: number) => One[] {
  const byPlace = new Map<number, One[]>();
  for (const one of all) append(byPlace, one.place, one);
  return (place) =>
    [place, place - 1, place + 1].flatMap((at) => byPlace.get(at)?.slice(0, MAX_NEIGHBOURS) ?? []);
}

function findExactly(sought: Sought, shot: Changed | undefined): void {
  if (!shot || sought.isFound) return;
  const { words, origins } = shot;
  const isAt = (start: number): boolean =>
    sought.words.every(({ text, cue }, index) => {
      const word = words[start + index];
      return word?.text === text && word.cue === cue && !origins[start + index];
    });
  const start = words.findIndex((word, at) => (word.opensSentence || origins[at - 1]) && isAt(at));
  if (start < 0) return;
  origins.fill(sought, start, start + sought.words.length);
  sought.isFound = true;
}

/** The start and end of each sentence, or part of one, that has no origin yet. */
function untracedIn({ words, origins }: Changed): [number, number][] {
  const runs: [number, number][] = [];
  words.forEach(({ opensSentence }, at) => {
    const last = runs.at(-1);
    if (origins[at]) return;
    if (last?.[1] === at && !opensSentence) last[1]++;
    else runs.push([at, at + 1]);
  });
  return runs;
}

const tokensIn = (words: Word[]): Set<string> => tokensOf(words.map(({ text }) => text).join(' '));

/** The sentence that these words are a rewording or a part of. Of equals, the shot's own. */
function likeliest(
  shotId: string,
  words: Word[],
  candidates: { sought: Sought; tokens: Set<string> }[],
): Sought | undefined {
  const own = [...tokensIn(words)];
  const scores = candidates.map(({ sought, tokens }) => {
    const shared = own.filter((token) => tokens.has(token)).length;
    const likeness = Math.max(shared / own.length, (2 * shared) / (own.length + tokens.size));
    if (!(likeness >= MIN_LIKENESS)) return 0;
    return sought.sourceId === shotId ? likeness + Number.EPSILON : shared > 1 ? likeness : 0;
  });
  const best = Math.max(...scores, 0);
  return best > 0 ? candidates[scores.indexOf(best)]?.sought : undefined;
}

/** What has no origin belongs with the words before it. */
function piecesOf({ id, words, origins }: Changed, isInBase: boolean): Piece[] {
  const pieces: Piece[] = [];
  let origin = (isInBase ? undefined : origins.find(Boolean)) ?? { sourceId: id, sentence: 0 };
  words.forEach((word, at) => {
    origin = origins[at] ?? origin;
    const { sourceId, sentence } = origin;
    if (pieces.at(-1)?.sourceId !== sourceId)
      pieces.push({ shotId: id, sourceId, sentence, words: [] });
    pieces.at(-1)?.words.push(word);
  });
  return pieces;
}

/**
 * Finds where one side, the board or the file, has put the words of the base: shots that were
 * joined or split, and sentences that went to another shot. Both lists are in playing order.
 */
export function traceWords(
  wordsOf: (text: string) => Word[],
  base: ShotText[],
  side: ShotText[],
): Trace {
  const baseTexts = new Map(base.map(({ id, text }) => [id, text]));
  // A new shot has the place of the one before it, and so has one that is gone.
  const places = new Map<string, number>();
  const changed = new Map<string, Changed>();
  let place = 0;
  for (const { id, text } of side) {
    places.set(id, baseTexts.has(id) ? ++place : place);
    if (isSame(text, baseTexts.get(id))) continue;
    const words = wordsOf(text);
    changed.set(id, { id, words, place, origins: words.map(() => undefined) });
  }
  place = 0;
  const all = base.flatMap(({ id: sourceId, text }): Sought[] => {
    place = places.get(sourceId) ?? place;
    if (places.has(sourceId) && !changed.has(sourceId)) return [];
    return sentencesIn(wordsOf(text)).map((words, sentence) => {
      return { sourceId, sentence, words, place, isFound: false };
    });
  });

  const shots = [...changed.values()];
  const shotsNear = neighboursIn(shots);
  const bySentence = new Map<string, Changed[]>();
  for (const shot of shots)
    for (const words of sentencesIn(shot.words)) append(bySentence, wordingOf(words), shot);
  for (const sought of all) findExactly(sought, changed.get(sought.sourceId));
  for (const sought of all.filter(({ isFound }) => !isFound)) {
    const isTelling = sought.words.length >= MIN_TELLING_WORDS;
    const far = (isTelling && bySentence.get(wordingOf(sought.words))) || [];
    for (const shot of [...shotsNear(sought.place), ...far.slice(0, MAX_NEIGHBOURS)])
      findExactly(sought, shot);
  }

  const missingNear = neighboursIn(
    all.flatMap((sought) =>
      sought.isFound ? [] : { place: sought.place, sought, tokens: tokensIn(sought.words) },
    ),
  );
  const trace: Trace = { pieces: new Map(), novel: [] };
  for (const shot of shots) {
    const runs = untracedIn(shot);
    for (const [start, end] of runs) {
      const origin = likeliest(shot.id, shot.words.slice(start, end), missingNear(shot.place));
      shot.origins.fill(origin, start, end);
    }
    const pieces = piecesOf(shot, baseTexts.has(shot.id));
    trace.pieces.set(shot.id, pieces);
    for (const [start, end] of runs) {
      const words = shot.words.slice(start, end);
      const piece = pieces.find((one) => words[0] && one.words.includes(words[0]));
      if (piece) trace.novel.push({ ...piece, words });
    }
  }
  return trace;
}
