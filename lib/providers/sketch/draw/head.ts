import { INK, mix, skinShadow } from '../colour';
import type { Look, Person } from '../look';
import { drawHairAndSkin, drawTail } from './hair';
import { BELOW_HAT, drawHat } from './hats';
import { peepBeard, peepFace, peepGlasses, type Expression } from './peeps';
import { insideHelmet } from './spacesuit';
import { clipped, dot, fill, line, oval, type Point } from './svg';

/** Where the neck meets the shoulders, in the head's coordinates. */
export const NECK_BASE: Point = [238, 556];

// prettier-ignore
const FRECKLES: Point[] = [[204, 352], [226, 366], [200, 376], [246, 350], [372, 352], [388, 366], [368, 374]];

export function drawHead({ person, clothes }: Look, expression: Expression): string {
  const { spacesuit } = clothes;
  const covered = clothes.hat?.kind === 'hijab' || clothes.hat?.kind === 'turban';
  const hat = spacesuit && !covered ? null : clothes.hat;
  const hairStyle = covered
    ? 'Bald'
    : spacesuit && person.hair === 'LongAfro'
      ? 'Afro'
      : person.hair;
  const hair = (covered ? '' : drawTail(person)) + drawHairAndSkin({ ...person, hair: hairStyle });

  const head =
    (hat && hat.kind !== 'crown' ? clipped(BELOW_HAT, hair) : hair) +
    drawComplexion(person) +
    (covered ? drawHat(hat!) : '') +
    drawBeard(person) +
    peepFace(expression, INK) +
    (person.glasses ? peepGlasses(person.glasses, person.glassesColour) : '') +
    (hat && !covered ? drawHat(hat) : '');
  return spacesuit ? insideHelmet(head, spacesuit) : head;
}

function drawComplexion({ skin, age, gender, freckles }: Person): string {
  const blush = gender === 'masculine' && age !== 'child' ? 0.12 : 0.26;
  const mark = skinShadow(skin, 0.42);
  return (
    fill(oval(218, 368, 36, 26) + oval(378, 366, 17, 22), '#e8564f', blush) +
    (freckles ? FRECKLES.map(([x, y]) => dot(x, y, 5, mark)).join('') : '') +
    (age === 'elder'
      ? line(
          'M212 300l-20-6M212 316l-18 6M232 334q18 10 36 0M272 378q-16 16-14 40M250 214q50-14 100-2',
          mark,
          6,
          0.7,
        )
      : '')
  );
}

function drawBeard({ beard, beardColour, skin }: Person): string {
  if (!beard) return '';
  return beard === 'Stubble'
    ? peepBeard('Full', mix(skin, beardColour, 0.3))
    : peepBeard(beard, beardColour);
}
