export interface Random {
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<T>(options: readonly T[]): T;
}

/** Two streams, so that a picture can keep its arrangement while its small things change. */
export interface RandomStreams {
  layout: Random;
  detail: Random;
}

/** Mulberry32: small, and well mixed even for neighbouring seeds. */
export function seededRandom(seed: number): Random {
  let state = seed >>> 0;
  const next = (): number => {
    state = (state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    between: (low, high) => low + next() * (high - low),
    chance: (probability) => next() < probability,
    pick: (options) => options[Math.floor(next() * options.length)]!,
  };
}

export function seededStreams(seeds: Record<keyof RandomStreams, number>): RandomStreams {
  return { layout: seededRandom(seeds.layout), detail: seededRandom(seeds.detail) };
}
