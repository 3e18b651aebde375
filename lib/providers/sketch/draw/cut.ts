import type { Random } from '../random';

/** Tailoring that descriptions leave open, so that candidates in the same clothes still differ. */
export interface Cut {
  wideLegs: boolean;
  cuffed: boolean;
  tucked: boolean;
  skirtHem: number;
  jacketHem: number;
  /** Half the gap between the fronts of a jacket or coat. */
  opening: number;
}

export function chooseCut(random: Random): Cut {
  return {
    wideLegs: random.chance(0.4),
    cuffed: random.chance(0.5),
    tucked: random.chance(0.6),
    skirtHem: random.pick([490, 540, 590]),
    jacketHem: random.pick([272, 300, 324]),
    opening: random.pick([20, 26, 32]),
  };
}
