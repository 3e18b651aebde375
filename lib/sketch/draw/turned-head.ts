import { darken, GOLD, INK, mix, skinShadow } from '../colour';
import { coversHair, type Clothes, type Look, type Person } from '../look';
import { drawEarring, drawHairAndSkin, drawPlait, drawTail, framesFace, SKULL } from './hair';
import { drawHat } from './hats';
import { asWorn, drawBeard, drawComplexion, underHat } from './head';
import { peepFace, peepGlasses, type Expression } from './peeps';
import { box, clipped, dot, fill, group, line, oval } from './svg';

// Open Peeps has three-quarter heads only. The front and the back are the near half of one and its
// mirror image; the side is its hair with a profile of our own.

/** Where the neck is, and so the middle of a head seen squarely. */
const MIDDLE = 238;
const SKULL_AXIS = 252;
const FACE_AXIS = 306;

const PROFILE =
  'M250 250H408C410 280 408 296 416 314C426 334 450 352 446 366C442 378 424 380 414 382C418 410 414 440 406 468C398 500 360 506 320 498L250 470Z';
const BEHIND_PROFILE = 'M-300-300H420C540 60 500 210 408 256H320V490L250 500V900H-300Z';

export function drawTurnedHead(
  look: Look,
  expression: Expression,
  facing: 'front' | 'side' | 'back',
): string {
  const { person, hat } = asWorn(look);
  if (facing === 'side') return drawProfile(person, hat);
  return facing === 'front' ? drawFront(person, hat, expression) : drawBack(person, hat);
}

function mirrored(axis: number, content: string, width = 1): string {
  // The opacity flattens the layers first, or the lower ones would show as a seam along the cut.
  const half = clipped(box(-400, -400, 403 + axis, 1400), `<g opacity="0.999">${content}</g>`);
  const centred = (side: number) =>
    group(`translate(${MIDDLE} 0) scale(${side * width} 1) translate(${-axis} 0)`, half);
  return centred(1) + centred(-1);
}

/** Cropped sides let the scalp show through. */
function napeColour({ hair, hairColour, skin }: Person): string {
  if (hair === 'Bald') return skin;
  const isCropped = ['ShavedSides', 'ShavedRight', 'ShortScratch'].includes(hair);
  return isCropped ? mix(skin, hairColour, 0.55) : hairColour;
}

function hasBun({ hair, tail }: Person): boolean {
  return !tail && (hair === 'Bun' || hair === 'BunCurly');
}

function squareHair(person: Person): string {
  const { hairColour, tail } = person;
  // One bun would be mirrored into two, so it is cut off and put on top.
  const hair = drawHairAndSkin(hasBun(person) ? { ...person, hair: 'Bun' } : person);
  const head = hasBun(person)
    ? clipped(SKULL, hair, line('M100 110L180 64', hairColour, 44))
    : hair;
  return (
    (hasBun(person) ? dot(MIDDLE, 40, 84, darken(hairColour, 0.08)) : '') +
    mirrored(SKULL_AXIS, (tail === 'pigtails' ? drawTail(person) : '') + head, 0.94)
  );
}

function squareHat(hat: Clothes['hat'], isFront: boolean): string {
  if (!hat) return '';
  const drawn = drawHat(hat);
  if (hat.kind === 'hijab') {
    return (
      (isFront ? '' : fill(oval(MIDDLE, 330, 170, 200), hat.colour)) + mirrored(272, drawn, 0.9)
    );
  }
  if (hat.kind !== 'cap' && hat.kind !== 'captain') return group('rotate(6 238 200)', drawn);
  const visor = fill(
    'M70 206Q238 130 406 206Q238 262 70 206Z',
    darken(hat.colour, hat.kind === 'cap' ? 0.22 : 0.9),
  );
  return mirrored(hat.kind === 'cap' ? 226 : 230, drawn) + (isFront ? visor : '');
}

function drawFront(person: Person, hat: Clothes['hat'], expression: Expression): string {
  const { glasses, glassesColour } = person;
  const centred = (content: string) => group(`translate(${MIDDLE - FACE_AXIS} 0)`, content);
  const frames = glasses ? peepGlasses(glasses, glassesColour) : '';
  const covered = coversHair(hat);
  return (
    underHat(hat, squareHair(person)) +
    mirrored(FACE_AXIS, drawComplexion(person)) +
    (covered ? squareHat(hat, true) : mirrored(SKULL_AXIS, drawEarring(person), 0.94)) +
    mirrored(FACE_AXIS, drawBeard(person), 0.84) +
    centred(peepFace(expression, INK)) +
    (glasses === 'Eyepatch'
      ? centred(frames)
      : mirrored(FACE_AXIS + 8, clipped(box(160, 0, 400, 600), frames))) +
    (covered ? '' : squareHat(hat, true))
  );
}

function drawBack(person: Person, hat: Clothes['hat']): string {
  const { hair, hairColour, tail } = person;
  const fall = hair === 'Long' || hair === 'LongBangs' ? 660 : 510;
  const cover =
    framesFace(hair) || hair === 'Afro' || hair === 'MediumShort'
      ? box(84, 110, 308, fall - 110, 90)
      : 'M238 80C130 80 74 150 82 260C90 300 112 330 122 380Q150 462 238 462T354 380C364 330 386 300 394 260C402 150 346 80 238 80Z';
  const strands = line(
    'M190 190Q160 290 186 390M286 190Q316 290 290 390',
    darken(hairColour, 0.2),
    7,
    0.6,
  );
  const shadow = darken(hairColour, 0.14);
  const hanging = {
    braid: group(`translate(${MIDDLE} 380)`, drawPlait(shadow, 6)),
    ponytail:
      fill('M238 170C130 230 170 460 238 640C306 460 346 230 238 170Z', shadow) +
      dot(MIDDLE, 180, 24, GOLD),
    pigtails: '',
  };
  return (
    underHat(
      hat,
      squareHair(person) + (hair === 'Bald' ? '' : fill(cover, napeColour(person)) + strands),
    ) +
    (hasBun(person) && !hat ? dot(MIDDLE, 70, 88, shadow) : '') +
    (tail ? hanging[tail] : '') +
    squareHat(hat, false)
  );
}

function drawProfile(person: Person, hat: Clothes['hat']): string {
  const { hair, skin, glasses, glassesColour, earrings } = person;
  const veiled = hat?.kind === 'hijab';
  const framed = framesFace(hair);
  // The three-quarter ear is covered, since in profile it lies in the middle of the head.
  const backOfHead = fill(
    framed
      ? 'M70 170H260Q236 260 232 340T200 520H70Z'
      : 'M60 170H230Q236 250 214 300L170 400Q150 446 110 430C50 390 24 280 60 170Z',
    napeColour(person),
  );
  const ear =
    fill(oval(204, 344, 32, 42), skinShadow(skin, 0.1)) +
    line('M212 326q-22 4-10 36', skinShadow(skin, 0.36), 8) +
    (earrings ? line(oval(204, 408, 22, 28), GOLD, 10) : '');
  const lens = glasses?.startsWith('Glass')
    ? line(oval(392, 304, 14, 36), glassesColour, 9)
    : fill(oval(380, 304, 28, 36), glassesColour);
  return (
    underHat(
      hat,
      drawTail({ ...person, tail: person.tail === 'pigtails' ? 'braid' : person.tail }) +
        clipped(BEHIND_PROFILE, drawHairAndSkin(person)) +
        backOfHead,
    ) +
    (veiled
      ? clipped('M-300-300H430V240L330 300V480L430 520V900H-300Z', drawHat(hat)) +
        fill('M110 150H300Q220 260 250 400Q270 470 330 510H110Z', hat.colour)
      : '') +
    fill(PROFILE, skin) +
    (framed || veiled ? '' : ear) +
    clipped(box(250, 260, 110, 240), group('translate(92 6)', drawComplexion(person))) +
    clipped('M200 300H420V380Q450 470 420 700H200Z', group('translate(84 0)', drawBeard(person))) +
    fill(oval(362, 304, 10, 19), INK) +
    line('M334 262Q360 246 386 258', INK, 13) +
    line('M366 412Q384 430 408 426', INK, 11) +
    (glasses ? line(`M${framed || veiled ? 250 : 212} 302L376 292`, glassesColour, 9) + lens : '') +
    (hat && !veiled ? drawHat(hat) : '')
  );
}
