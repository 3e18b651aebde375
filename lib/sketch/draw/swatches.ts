import { distance } from '../colour';
import { isOnePiece, type Look } from '../look';
import type { Backdrop } from '../subject';
import type { Layout } from './layouts';
import { trimOf } from './spacesuit';
import { box, fill, line } from './svg';

export function coloursOf({ person, clothes }: Look): string[] {
  const { spacesuit, outer, top, bottom, shoes, hat, neck, cape, apron } = clothes;
  const legwear = isOnePiece(top) ? null : bottom;
  const worn = spacesuit
    ? [spacesuit.colour, trimOf(spacesuit)]
    : [outer, top, legwear, cape, hat, neck, apron, shoes].flatMap((garment) =>
        garment && garment.kind !== 'barefoot' ? garment.colour : [],
      );
  return [person.skin, person.hairColour, ...worn];
}

export function drawSwatches(
  used: string[],
  place: Layout['swatches'],
  { halo }: Backdrop,
): string {
  const colours = used
    .filter((colour, index, all) =>
      all.slice(0, index).every((other) => distance(colour, other) > 12),
    )
    .slice(0, 6);
  const [centreX, centreY] = place.centre;
  return colours
    .map((colour, index) => {
      const offset = (index - (colours.length - 1) / 2) * 72;
      const [x, y] = place.vertical ? [centreX, centreY + offset] : [centreX + offset, centreY];
      const chip = place.vertical
        ? box(x - 44, y - 30, 88, 60, 16)
        : box(x - 30, y - 48, 60, 96, 16);
      return line(chip, halo, 4) + fill(chip, colour);
    })
    .join('');
}
