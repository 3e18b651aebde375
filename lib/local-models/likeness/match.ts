/**
 * Gives each row a column of its own, so that the scores add up to the most. A row is left without
 * one only when there are too few. This is the Hungarian method, by shortest augmenting paths.
 */
export function matchOneToOne(scores: number[][]): (number | undefined)[] {
  const columns = scores[0]?.length ?? 0;
  // Spare columns that score nothing stand for "no match".
  const places = [...Array(Math.max(columns, scores.length)).keys()];
  const score = (row: number, place: number) => scores[row]![place] ?? 0;
  const holders = new Map<number, number>();
  for (const row of scores.keys()) {
    // The best chain of moves that ends by taking each place (Bellman-Ford).
    const chains = places.map((place) => ({ gain: score(row, place), path: [place] }));
    for (let round = 0; round < holders.size; round++)
      for (const [from, holder] of holders)
        for (const to of places) {
          const { gain, path } = chains[from]!;
          const moved = gain - score(holder, from) + score(holder, to);
          if (moved > chains[to]!.gain && !path.includes(to))
            chains[to] = { gain: moved, path: [...path, to] };
        }
    const { path } = chains
      .filter((_, place) => !holders.has(place))
      .reduce((best, next) => (next.gain > best.gain ? next : best));
    const movers = [row, ...path.map((place) => holders.get(place))];
    path.forEach((place, step) => holders.set(place, movers[step]!));
  }
  return scores.map((_, row) => places.find((at) => at < columns && holders.get(at) === row));
}
