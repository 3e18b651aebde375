import { tokensOf } from './mentions';

export interface KeyedShot {
  /** In a new draft, only a shot list that the studio wrote has one. */
  id?: string;
  /** Equal for equal wording. */
  key: string;
  text: string;
}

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

/** The share of their words that two wordings of one shot have in common. */
const MIN_LIKENESS = 0.5;
/** How far ahead a reworded shot is looked for, so that the work stays linear. */
const LOOK_AHEAD = 20;

function pairReworded(pairs: Pairs<KeyedShot>, olds: KeyedShot[], news: KeyedShot[]): void {
  const single = olds.flatMap((old) =>
    pairs.taken.has(old) ? [] : { old, words: tokensOf(old.text) },
  );
  let from = 0;
  for (const [place, fresh] of news.filter((one) => !pairs.has(one)).entries()) {
    const words = [...tokensOf(fresh.text)];
    const likenessOf = (other: Set<string>): number =>
      (2 * words.filter((word) => other.has(word)).length) / (words.length + other.size || 1);
    const near = single.slice(from, from + LOOK_AHEAD);
    const scores = near.map((one) => (pairs.taken.has(one.old) ? 0 : likenessOf(one.words)));
    const best = scores.indexOf(Math.max(...scores, MIN_LIKENESS));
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
  const homes = new Map<string, KeyedScene | undefined>();
  for (const scene of olds) {
    for (const mark of scene.shots.flatMap(({ id = '', key }) => [id, key]))
      homes.set(mark, homes.has(mark) && homes.get(mark) !== scene ? undefined : scene);
  }
  const votes = news.flatMap((fresh) => {
    const counts = new Map<KeyedScene, number>();
    for (const { id, key } of fresh.shots) {
      const home = (id && homes.get(id)) || homes.get(key);
      // The same heading is worth more than a single line that has moved.
      if (home) counts.set(home, (counts.get(home) ?? (home.key === fresh.key ? 1.5 : 0)) + 1);
    }
    return [...counts].map(([old, count]) => ({ fresh, old, count }));
  });
  for (const { fresh, old } of votes.sort((a, b) => b.count - a.count)) pairs.pair(fresh, old);
}

/** Which scene and shot of the old draft each one of the new draft is. */
export function pairDrafts<Old extends KeyedScene, New extends KeyedScene>(
  olds: Old[],
  news: New[],
): { scenes: Map<New, Old>; shots: Map<New['shots'][number], Old['shots'][number]> } {
  const scenes = new Pairs<KeyedScene>();
  scenes.byKey(olds, news, ({ key, shots }) => [key, ...shots.map((shot) => shot.key)].join());
  pairByShots(scenes, olds, news);
  for (const offsets of CONTEXTS) scenes.byKey(olds, news, inContext(offsets));

  const shots = new Pairs<KeyedShot>();
  const shotsOf = (some: KeyedScene[]): KeyedShot[] => some.flatMap((scene) => scene.shots);
  shots.byKey(shotsOf(olds), shotsOf(news), ({ id }) => id);
  for (const [fresh, old] of scenes) {
    for (const offsets of CONTEXTS) shots.byKey(old.shots, fresh.shots, inContext(offsets));
  }
  shots.byKey(shotsOf(olds), shotsOf(news), ({ key }) => key);
  for (const [fresh, old] of scenes) pairReworded(shots, old.shots, fresh.shots);
  return { scenes: scenes as Map<KeyedScene, KeyedScene> as Map<New, Old>, shots };
}
