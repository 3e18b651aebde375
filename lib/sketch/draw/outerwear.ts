import { darken, lighten, seam } from '../colour';
import type { Cut, Fabric, Garment } from '../look';
import { flank, HIPS, type Body } from './body';

import { cloth } from './fabric';
import { bothSides, box, dot, fill, group, line, outline, shade, symmetric } from './svg';

const COAT_HEM = 530;

export function hemOfOuter({ kind }: Garment<'outer'>, cut: Cut): number {
  return { jacket: cut.jacketHem, blazer: 335, coat: COAT_HEM, cardigan: 325, vest: 280 }[kind];
}

export function drawOuter(outer: Garment<'outer'>, body: Body, cut: Cut): string {
  const { kind, colour } = outer;
  const { neck, chest, hip } = body;
  const hem = hemOfOuter(outer, cut);
  const buttoned = kind === 'blazer' || kind === 'vest';
  const gap = buttoned ? -1 : cut.opening;
  const front = outline([
    ...flank({ ...body, waist: (body.waist + chest) / 2 }, 7, hem, kind === 'coat' ? 24 : 0),
    [gap + (buttoned ? 20 : kind === 'coat' ? 16 : 4), hem + 8, 12],
    [gap, 180, buttoned ? 4 : 80],
    [neck - 2, 40, 40],
  ]);
  const stitch = seam(colour);
  const pocketY = kind === 'coat' ? HIPS : hem - 62;
  const pocket = line(
    `M${gap + 22} ${pocketY}L${Math.min(hip - 10, gap + 52)} ${pocketY + 5}`,
    stitch,
    4,
  );

  return bothSides((side) =>
    group(
      `scale(${side} 1)`,
      group('translate(-4 2)', shade(front, 0.12)),
      cloth(front, outer),
      side < 0 ? shade(front, 0.06) : '',
      pocket,
      kind === 'jacket'
        ? line(box(gap + 14, 92, Math.min(30, chest - gap - 24), 28, 5), stitch, 2)
        : '',

      side > 0
        ? (kind === 'cardigan' || kind === 'jacket' ? [110, 150, 190, 230] : [192, 226])
            .map((y) => dot(gap + 8, y, 3.4, stitch))
            .join('')
        : '',
    ),
  );
}

/** Apart from the rest of the garment because it lies over the tops of the sleeves. */
export function drawOuterCollar(
  { kind, colour }: Garment<'outer'>,
  { neck }: Body,
  cut: Cut,
): string {
  if (kind === 'cardigan' || kind === 'vest') return '';
  const collar = {
    jacket: outline([
      [neck + 1, -16, 4],
      [neck + 24, 4, 8],
      [neck + 32, 48, 3],
      [neck - 3, 34, 3],
    ]),
    blazer: lapel(neck, 0, 176),
    coat: lapel(neck, cut.opening, 170),
  }[kind];
  const drawn = fill(collar, lighten(colour, 0.1)) + line(collar, seam(colour), 1.8);
  return bothSides((side) => group(`scale(${side} 1)`, drawn));
}

function lapel(neck: number, gap: number, depth: number): string {
  return outline([
    [neck + 1, -16, 4],
    [neck + 24, 8, 6],
    [neck + 27, 40],
    [neck + 16, 46],
    [neck + 29, 58, 2],
    [gap, depth],
    [neck - 3, 40, 40],
  ]);
}

/** The inside of a long coat, seen behind the legs. */
export function drawCoatLining({ colour }: Fabric, { hip }: Body): string {
  return fill(
    symmetric([
      [hip, HIPS],
      [hip + 24, COAT_HEM - 6],
    ]),
    darken(colour, 0.36),
  );
}
