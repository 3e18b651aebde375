import { INK, mix, skinShadow } from '../colour';
import { coversHair, type Clothes, type Look, type Person } from '../look';
import { drawEarring, drawHairAndSkin, drawNape, drawTail } from './hair';
import { BELOW_HAT, drawHat } from './hats';
import { peepBeard, peepFace, peepGlasses, type Expression } from './peeps';
import { clipped, dot, fill, line, oval, type Point } from './svg';

/** Where the neck meets the shoulders, in the head's coordinates. */
export const NECK_BASE: Point = [238, 548];

// prettier-ignore
const FRECKLES: Point[] = [[204, 352], [226, 366], [200, 376], [246, 350], [372, 352], [380, 368], [364, 378]];

/** The hair and the hat as they show: a helmet leaves no room for some, and a hijab hides others. */
export function asWorn({ person, clothes }: Look): { person: Person; hat: Clothes['hat'] } {
  const { spacesuit, hat } = clothes;
  if (coversHair(hat)) return { person: { ...person, hair: 'Bald', tail: null }, hat };
  if (!spacesuit) return { person, hat };
  return { person: person.hair === 'LongAfro' ? { ...person, hair: 'Afro' } : person, hat: null };
}

export function underHat(hat: Clothes['hat'], hair: string): string {
  return hat && hat.kind !== 'crown' ? clipped(BELOW_HAT, hair) : hair;
}

export function drawHead(look: Look, expression: Expression): string {
  const { person, hat } = asWorn(look);
  const covered = coversHair(hat);
  return (
    underHat(hat, drawTail(person) + drawHairAndSkin(person)) +
    drawComplexion(person) +
    (hat && covered ? drawHat(hat) : drawEarring(person)) +
    drawBeard(person) +
    peepFace(expression, INK) +
    (person.glasses ? peepGlasses(person.glasses, person.glassesColour) : '') +
    (hat && !covered ? drawHat(hat) : '')
  );
}

/** What belongs to the head but lies behind the body. */
export function drawBehindHead({ person, clothes }: Look): string {
  return clothes.spacesuit || coversHair(clothes.hat) ? '' : drawNape(person);
}

export function drawComplexion({ skin, age, gender, freckles }: Person): string {
  const blush = gender === 'masculine' && age !== 'child' ? 0.1 : 0.22;
  const mark = skinShadow(skin, 0.42);
  return (
    fill(oval(218, 368, 36, 26) + oval(371, 368, 13, 20), '#e8564f', blush) +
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

export function drawBeard({ beard, beardColour, skin }: Person): string {
  if (!beard) return '';
  return beard === 'Stubble'
    ? peepBeard('Full', mix(skin, beardColour, 0.3))
    : peepBeard(beard, beardColour);
}
