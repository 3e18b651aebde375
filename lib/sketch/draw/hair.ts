import { darken, GOLD, skinShadow } from '../colour';
import type { HairStyle, Person } from '../look';
import { peepHead } from './peeps';
import { box, clipped, dot, fill, group, line, oval, polyline } from './svg';

/**
 * Open Peeps outlines the face in the hair's ink, which in any colour but black looks like a
 * chinstrap beard. These mark the corner of the head where that ink is skin: below `temple` on the
 * far side, and right of and below `[x, y]` on the near side.
 */
type BareJaw = readonly [temple: number, x: number, y: number];

const BARE_JAWS: Partial<Record<HairStyle, BareJaw>> = {
  Afro: [396, 168, 456],
  BantuKnots: [215, 70, 320],
  Bun: [245, 122, 405],
  BunCurly: [300, 118, 400],
  Buns: [265, 0, 325],
  CornRowsFilled: [200, 120, 390],
  FlatTop: [185, 0, 310],
  MediumShort: [350, 205, 440],
  Pomp: [185, 0, 320],
  ShavedRight: [400, 0, 310],
  ShavedSides: [190, 0, 230],
  ShavedWavy: [225, 135, 400],
  Short: [150, 0, 330],
  ShortCurly: [378, 110, 390],
  ShortMessy: [225, 105, 385],
  ShortScratch: [185, 0, 330],
  ShortVolumed: [232, 100, 385],
  Twists: [195, 0, 320],
  TwistsVolumed: [195, 0, 325],
};

/** Hair that frames the face hides all of the outline but the chin. */
const CHIN = 'M205 440H296V530H205Z';

/** The head without the bun that the tied-back styles start from. */
export const SKULL = 'M24 300C10 160 110 66 240 62C350 60 424 140 430 240V560H24Z';

export function drawHairAndSkin({ hair, hairColour, skin, tail }: Person): string {
  const contour = skinShadow(skin, 0.07);
  if (hair === 'Bald') return peepHead(hair, contour, skin);
  const jaw = BARE_JAWS[hair];
  const bare = jaw ? bareRegion(jaw) : CHIN;
  const head =
    // Plain skin goes underneath, or the backdrop would show in the crack between the two clips.
    peepHead(hair, 'none', skin) +
    clipped(`M-300-300H800V900H-300Z${bare}`, peepHead(hair, hairColour, skin)) +
    clipped(bare, peepHead(hair, contour, skin));
  return tail ? clipped(SKULL, head, line('M100 110L180 64', hairColour, 44)) : head;
}

export function framesFace(hair: HairStyle): boolean {
  return hair !== 'Bald' && !BARE_JAWS[hair];
}

/** The hair that falls behind the neck, for the styles that frame the face. */
export function drawNape({ hair, hairColour }: Person): string {
  if (!framesFace(hair)) return '';
  return fill(box(120, 400, 250, 126, 24), darken(hairColour, 0.25));
}

/** Drawn only where the style leaves an ear showing. */
export function drawEarring({ hair, earrings }: Person): string {
  const showsEar = hair === 'Bald' || (hair !== 'MediumShort' && BARE_JAWS[hair]);
  return earrings && showsEar ? line(oval(96, 404, 24, 28), GOLD, 10) : '';
}

function bareRegion([temple, x, y]: BareJaw): string {
  return `${polyline([
    [365, temple + 34],
    [412, temple],
    [480, temple],
    [480, 560],
    [x, 560],
    [x, y],
    [365, y],
  ])}Z`;
}

/** Open Peeps has no tied-back hair, so these hang behind a head whose bun is cut off. */
export function drawTail({ tail, hairColour }: Person): string {
  const behind = darken(hairColour, 0.08);
  if (tail === 'ponytail') {
    return (
      fill(
        'M120 130C60 30-70 70-75 220C-78 330-30 400-85 500C30 480 70 380 55 280C50 230 70 200 100 190Z',
        behind,
      ) + line('M92 112Q62 135 58 178', GOLD, 20)
    );
  }
  if (tail === 'braid') return group('translate(92 340) rotate(6)', drawPlait(behind, 6));
  if (tail === 'pigtails') {
    return (
      group('translate(66 280) rotate(16)', drawPlait(behind, 4)) +
      group('translate(402 260) rotate(-16)', drawPlait(behind, 4))
    );
  }
  return '';
}

export function drawPlait(colour: string, links: number): string {
  const end = links * 62;
  const strands = Array.from({ length: links }, (_, index) =>
    fill(oval(index % 2 ? 9 : -9, index * 62 + 20, 44 - index * 2, 50), colour),
  );
  const tuft = fill(
    `M0 ${end - 10}Q-56 ${end + 50} 0 ${end + 96}Q50 ${end + 50} 0 ${end - 10}Z`,
    colour,
  );
  return strands.join('') + tuft + dot(0, end + 2, 19, GOLD);
}
