export type Side = 'left' | 'right';

type Named = { name: string };

interface CastScene {
  flipped: boolean;
  shots: { cast: Named[] }[];
}

const ranksByCast = new WeakMap<Named[], Map<string, number>>();

/**
 * These names from screen left to right. People stand in the order of the series' characters, and
 * not of their entrances, so no edit of a shot makes two of them change places.
 */
export function leftToRight(characters: Named[], names: string[], flipped: boolean): string[] {
  const ranks =
    ranksByCast.get(characters) ?? new Map(characters.map(({ name }, at) => [name, at]));
  ranksByCast.set(characters, ranks);
  const ranked = [...new Set(names)].sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
  return flipped ? ranked.reverse() : ranked;
}

/** All who are seen in a scene, from screen left to right. */
export function sidesOf(characters: Named[], { flipped, shots }: CastScene): string[] {
  const names = shots.flatMap(({ cast }) => cast.map(({ name }) => name));
  return leftToRight(characters, names, flipped);
}
