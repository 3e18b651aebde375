import { distance, GOLD } from '../colour';
import { isOnePiece, type Clothes, type Cut, type Garment, type Person, type Slot } from '../look';
import type { Random } from '../random';
import type { ClothesWishes } from '../read/clothes';
import { CLOTH_COLOURS } from '../read/colour-words';

const { mustard, teal, terracotta, sage, navy, cream, burgundy, denim, coral, plum, olive } =
  CLOTH_COLOURS;
const { charcoal, khaki, brown, white, forest } = CLOTH_COLOURS;

const BRIGHTS = [mustard, teal, terracotta, sage, burgundy, denim, coral, plum, forest];
const USUAL_COLOURS: Partial<Record<Slot, string[]>> = {
  bottom: [navy, charcoal, denim, khaki, olive, brown],
  shoes: [brown, charcoal, burgundy],
  apron: [cream, sage, terracotta],
  spacesuit: [white],
};

/** What the text asks for wins, then the kept clothes, and the seed decides the rest. */
export function chooseClothes(
  wishes: ClothesWishes,
  person: Person,
  kept: Clothes | undefined,
  random: Random,
): Clothes {
  const { overallColour } = wishes;
  const garments = { ...wishes.garments };
  // New trousers would not show under a kept dress, and a tie needs a collar.
  if (garments.bottom && kept && isOnePiece(kept.top)) garments.top ??= { kind: 'shirt' };
  if (garments.neck && garments.neck.kind !== 'scarf' && !kept) garments.top ??= { kind: 'shirt' };
  const taken = [person.skin, ...Object.values(garments).flatMap((wish) => wish?.colour ?? [])];

  function freshColour(slot: Slot, kind: string): string {
    if (kind === 'crown') return GOLD;
    if (kind === 'sneakers' || kind === 'toque') return white;
    if (slot === 'top' && garments.outer && kind !== 'dress') return random.pick([cream, white]);
    const usual = USUAL_COLOURS[slot] ?? BRIGHTS;
    const distinct = usual.filter((colour) => taken.every((other) => distance(colour, other) > 60));
    const colour = random.pick(distinct.length > 0 ? distinct : usual);
    taken.push(colour);
    return colour;
  }

  function choose<S extends Slot>(slot: S, usual?: Garment<S>['kind'][]): Garment<S> | null {
    const wish = garments[slot];
    const before = wish === null ? undefined : kept?.[slot];
    const kind = wish?.kind ?? before?.kind ?? (usual && random.pick(usual));
    if (!kind) return null;
    const same = before?.kind === kind ? before : undefined;
    const overall = slot === 'shoes' || slot === 'hat' ? undefined : overallColour;
    const colour = wish?.colour ?? overall ?? same?.colour ?? freshColour(slot, kind);
    const pattern = wish?.pattern ?? same?.pattern;
    return { kind, colour, pattern, accent: wish?.accent ?? same?.accent } as Garment<S>;
  }

  const undescribed = !kept && !garments.top && garments.outer === undefined && !garments.bottom;
  const smart = person.age === 'elder' || garments.outer?.kind === 'blazer';
  const top = choose(
    'top',
    garments.neck || garments.outer
      ? ['shirt', 'shirt', 'turtleneck']
      : ['tshirt', 'shirt', 'sweater'],
  )!;

  // Naming everyday clothes for someone kept in a spacesuit takes the suit off.
  const changesOut = !garments.spacesuit && (garments.top || garments.outer || garments.bottom);

  return {
    top,
    outer: choose('outer', undescribed && random.chance(0.4) ? ['jacket', 'cardigan'] : undefined),
    bottom: choose('bottom', person.age === 'child' ? ['trousers', 'shorts'] : ['trousers'])!,
    shoes: choose('shoes', smart ? ['shoes'] : ['shoes', 'sneakers', 'boots'])!,
    cape: choose('cape'),
    apron: choose('apron'),
    neck: choose('neck'),
    hat: choose('hat'),
    spacesuit: changesOut ? null : choose('spacesuit'),
  };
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
