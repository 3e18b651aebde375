import { tokensOf } from '@/lib/rules/presence/mentions';
import { wordingDigest } from '@/lib/series/wording-digest';
import { shotsOf, textOf, type Texts } from './outline';

export const withPlainQuotes = (text: string): string =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Equal for equal wording. */
export const keyOf = (text: string): string => wordingDigest(withPlainQuotes(text.toLowerCase()));

export interface KeyedShot {
  /** In a new draft, only a shot list that the studio wrote has one. */
  id?: string;
  /** What a list calls it. */
  code?: string;
  key: string;
  text: string;
  isSpoken: boolean;
}

export function keyed(texts: Partial<Texts>, id?: string, code?: string): KeyedShot {
  const text = textOf(texts);
  // Rows with no words differ only in their codes.
  const key = keyOf(text || (code && !isNumber(code) ? code : ''));
  return { id, code, key, text, isSpoken: Boolean(texts.dialogue) };
}

/** A number may only count the rows, and then changes when one is put before it. */
const isNumber = (code: string): boolean => /^[1-9][\d.]*$/.test(code);

export interface KeyedScene<Shot extends KeyedShot = KeyedShot> {
  key: string;
  shots: Shot[];
}

/** From the new draft's to the old one's. Nothing is paired twice. */
class Pairs<Part> extends Map<Part, Part> {
  readonly taken = new Set<Part>();

  pair(fresh: Part, old: Part): void {
    if (this.has(fresh) || this.taken.has(old)) return;
    this.set(fresh, old);
    this.taken.add(old);
  }

  /** Pairs, in order, those still single that have the same key. */
  byKey(
    olds: Part[],
    news: Part[],
    keyOf: (part: Part, index: number, all: Part[]) => string | undefined,
  ): void {
    const waiting = new Map<string | undefined, Part[]>();
    olds.forEach((old, index) => {
      const key = this.taken.has(old) ? undefined : keyOf(old, index, olds);
      if (key !== undefined && !waiting.get(key)?.push(old)) waiting.set(key, [old]);
    });
    for (const queue of waiting.values()) queue.reverse();
    news.forEach((fresh, index) => {
      const old = this.has(fresh) ? undefined : waiting.get(keyOf(fresh, index, news))?.pop();
      if (old) this.pair(fresh, old);
    });
  }
}

/** A line that comes twice in a scene is told apart by its neighbours. */
const CONTEXTS = [[-1, 0, 1], [-1, 0], [0, 1], [0]];
const inContext =
  (offsets: number[]) =>
  (_: unknown, index: number, all: { key: string }[]): string =>
    offsets.map((offset) => all[index + offset]?.key).join();

/** The share of their words that two wordings of one shot or scene have in common. */
const MIN_LIKENESS = 0.5;
/** The same, for a shot that is looked for outside its scene. */
const MIN_LIKENESS_ELSEWHERE = 0.75;
/** How far ahead a reworded shot is looked for, so that the work stays linear. */
const LOOK_AHEAD = 20;

const wordsOf = (part: KeyedShot | KeyedScene): Set<string> =>
  tokensOf('text' in part ? part.text : part.shots.map(({ text }) => text).join(' '));

function pairReworded<Part extends KeyedShot | KeyedScene>(
  pairs: Pairs<Part>,
  olds: Part[],
  news: Part[],
  minLikeness = MIN_LIKENESS,
): void {
  const single = olds.flatMap((old) => (pairs.taken.has(old) ? [] : { old, words: wordsOf(old) }));
  let from = 0;
  for (const [place, fresh] of news.filter((one) => !pairs.has(one)).entries()) {
    const words = [...wordsOf(fresh)];
    const likenessOf = (other: Set<string>): number =>
      (2 * words.filter((word) => other.has(word)).length) / (words.length + other.size || 1);
    const near = single.slice(from, from + LOOK_AHEAD);
    const scores = near.map((one) => (pairs.taken.has(one.old) ? 0 : likenessOf(one.words)));
    const best = scores.indexOf(Math.max(...scores, minLikeness));
    if (near[best]) pairs.pair(fresh, near[best].old);
    from = Math.max(
      from + best - LOOK_AHEAD / 2,
      from,
      Math.min(place, single.length) - LOOK_AHEAD / 2,
    );
  }
}

/** A scene under a new heading is known by the shots that no other scene has. */
function pairByShots(pairs: Pairs<KeyedScene>, olds: KeyedScene[], news: KeyedScene[]): void {
  const parents = new Map<string, KeyedScene | undefined>();
  for (const scene of olds) {
    for (const mark of scene.shots.flatMap(({ id = '', key }) => [id, key]))
      parents.set(mark, parents.has(mark) && parents.get(mark) !== scene ? undefined : scene);
  }
  const votes = news.flatMap((fresh) => {
    const counts = new Map<KeyedScene, number>();
    for (const { id, key } of fresh.shots) {
      const home = (id && parents.get(id)) || parents.get(key);
      // The same heading is worth more than a single line that has moved.
      if (home) counts.set(home, (counts.get(home) ?? (home.key === fresh.key ? 1.5 : 0)) + 1);
    }
    return [...counts].map(([old, count]) => ({ fresh, old, count }));
  });
  for (const { fresh, old } of votes.sort((a, b) => b.count - a.count)) pairs.pair(fresh, old);
}

/** Too short to be known by its likeness, as when "Run!" becomes "Hide!". */
function differsInAWord(fresh: KeyedShot, old: KeyedShot): boolean {
  const words = tokensOf(fresh.text);
  const gone = [...tokensOf(old.text)].filter((word) => !words.has(word));
  return fresh.isSpoken === old.isSpoken && gone.length <= 1;
}

/** Where as many single shots lie between the same two neighbours in both drafts. */
function pairByPlace(pairs: Pairs<KeyedShot>, olds: KeyedShot[], news: KeyedShot[]): void {
  const gapsIn = (
    shots: KeyedShot[],
    oldOf: (shot: KeyedShot) => KeyedShot | undefined,
  ): Map<KeyedShot | undefined, KeyedShot[]> => {
    let gap: KeyedShot[] = [];
    const gaps = new Map<KeyedShot | undefined, KeyedShot[]>([[undefined, gap]]);
    for (const shot of shots) {
      if (oldOf(shot)) gaps.set(oldOf(shot), (gap = []));
      else gap.push(shot);
    }
    return gaps;
  };
  const oldGaps = gapsIn(olds, (old) => (pairs.taken.has(old) ? old : undefined));
  for (const [after, gap] of gapsIn(news, (fresh) => pairs.get(fresh))) {
    const others = oldGaps.get(after) ?? [];
    if (others.length !== gap.length) continue;
    gap.forEach((fresh, index) => {
      const old = others[index];
      // A board that kept no codes has only the row's place to go by.
      if (old && ((fresh.code && !old.code) || differsInAWord(fresh, old))) pairs.pair(fresh, old);
    });
  }
}

/** Which scene of the old draft each one of the new draft is. */
export function pairScenes<Old extends KeyedScene, New extends KeyedScene>(
  olds: Old[],
  news: New[],
): Map<New, Old> {
  const scenes = new Pairs<KeyedScene>();
  scenes.byKey(olds, news, ({ key, shots }) => [key, ...shots.map((shot) => shot.key)].join());
  pairByShots(scenes, olds, news);
  for (const offsets of CONTEXTS) scenes.byKey(olds, news, inContext(offsets));
  pairReworded(scenes, olds, news);
  return scenes as Map<KeyedScene, KeyedScene> as Map<New, Old>;
}

/**
 * Which shot of the old draft each one of the new draft is, by the surest sign first. `byWords`
 * pairs only by an id, or by the words within a scene, for drafts that have no common past.
 */
export function pairShots<Old extends KeyedScene, New extends KeyedScene>(
  olds: Old[],
  news: New[],
  scenes: Map<New, Old>,
  { byWords = false } = {},
): Map<New['shots'][number], Old['shots'][number]> {
  const pairs = new Pairs<KeyedShot>();
  const [oldShots, newShots] = [shotsOf(olds), shotsOf(news)];
  const inEachScene = (pair: (old: KeyedShot[], fresh: KeyedShot[]) => void): void => {
    for (const [fresh, old] of scenes) pair(old.shots, fresh.shots);
  };
  // A row that was copied has the id of its original.
  pairs.byKey(oldShots, newShots, ({ id, key }) => id && id + key);
  pairs.byKey(oldShots, newShots, ({ id }) => id);
  // Among rows that have ids, one that has none was added, whatever its number.
  const hasIds = pairs.size > 0;
  const ownCode = ({ code }: KeyedShot): string | undefined =>
    code && !isNumber(code) ? code : undefined;
  inEachScene((old, fresh) => {
    pairs.byKey(old, fresh, (shot) => ownCode(shot) && shot.code + shot.key);
    for (const offsets of CONTEXTS) pairs.byKey(old, fresh, inContext(offsets));
  });
  if (byWords) {
    inEachScene((old, fresh) => pairReworded(pairs, old, fresh, MIN_LIKENESS_ELSEWHERE));
    return pairs;
  }
  pairs.byKey(oldShots, newShots, ({ key }) => key);
  inEachScene((old, fresh) => {
    pairs.byKey(old, fresh, ownCode);
    pairReworded(pairs, old, fresh);
  });
  pairReworded(pairs, oldShots, newShots, MIN_LIKENESS_ELSEWHERE);
  if (hasIds) return pairs;
  inEachScene((old, fresh) => {
    pairs.byKey(
      old,
      fresh,
      ({ code }, index, all) => code ?? (all === old ? `${index + 1}` : code),
    );
    pairByPlace(pairs, old, fresh);
  });
  return pairs;
}
