import { darken, GOLD, lighten, seam } from '../colour';
import type { Fabric, Garment } from '../look';
import { flank, HIPS, WAIST, type Body } from './body';
import type { Cut } from './cut';
import { cloth } from './fabric';
import { bothSides, box, dot, fill, group, line, outline, shade, symmetric } from './svg';

const COAT_HEM = 530;

export function drawOuter(outer: Garment<'outer'>, body: Body, cut: Cut): string {
  const { kind, colour } = outer;
  const { neck, chest, hip } = body;
  const hem = { jacket: cut.jacketHem, blazer: 335, coat: COAT_HEM, cardigan: 325, vest: 280 }[
    kind
  ];
  const buttoned = kind === 'blazer' || kind === 'vest';
  const gap = buttoned ? -1 : cut.opening;
  const front = outline([
    ...flank(body, 7, hem, kind === 'coat' ? 24 : 0),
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
  const collar = {
    jacket: outline([
      [neck + 1, -18, 4],
      [neck + 24, 2, 8],
      [neck + 34, 46, 3],
      [neck - 3, 34, 3],
    ]),
    blazer: lapel(neck, 0, 176),
    coat: lapel(neck, gap, 170),
    cardigan: '',
    vest: '',
  }[kind];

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
      collar && fill(collar, lighten(colour, 0.1)) + line(collar, stitch, 1.8),
      side > 0
        ? (kind === 'cardigan' || kind === 'jacket' ? [110, 150, 190, 230] : [192, 226])
            .map((y) => dot(gap + 8, y, 3.4, stitch))
            .join('')
        : '',
    ),
  );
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

export function drawCape(cape: Fabric, { shoulder, neck }: Body): { back: string; front: string } {
  const back = symmetric([
    [neck, -10],
    [shoulder + 8, 14, 50],
    [shoulder + 46, 300, 200],
    [shoulder + 70, 620, 10],
    [0, 650, 200],
  ]);
  const yoke = bothSides((side) =>
    cloth(
      outline([
        [side * (neck + 1), -14, 6],
        [side * (shoulder + 2), 16, 40],
        [side * (shoulder + 14), 78, 6],
        [side * 44, 66, 40],
        [0, 34],
        [side * (neck - 2), 14, 14],
      ]),
      cape,
    ),
  );
  return { back: cloth(back, cape) + shade(back, 0.22), front: yoke + dot(0, 36, 8, GOLD) };
}

export function drawBib(overalls: Fabric, { waist, neck }: Body): string {
  const bib = symmetric([
    [40, 92, 5],
    [44, 190, 24],
    [waist + 4, 206],
    [waist + 5, 246],
  ]);
  const straps = bothSides((side) =>
    line(`M${side * (neck + 20)} 10L${side * 31} 98`, overalls.colour, 14),
  );
  const buttons = bothSides((side) => dot(side * 30, 104, 4.6, GOLD));
  return (
    straps +
    cloth(bib, overalls) +
    buttons +
    line(box(-20, 128, 40, 38, 8), seam(overalls.colour), 2.2)
  );
}

export function drawApron(apron: Fabric, { waist, hip, neck }: Body): string {
  const shape = symmetric([
    [38, 84, 5],
    [44, 180, 40],
    [waist - 2, WAIST],
    [hip + 2, 480, 14],
  ]);
  return (
    bothSides((side) => line(`M${side * (neck + 6)} 0L${side * 33} 88`, apron.colour, 7)) +
    cloth(shape, apron) +
    line(`M${-waist - 1} ${WAIST}H${waist + 1}`, darken(apron.colour, 0.18), 9) +
    line(box(-34, 290, 68, 52, 12), seam(apron.colour), 2.2)
  );
}

export function drawNeckwear(garment: Garment<'neck'>, { neck }: Body): string {
  const knot = darken(garment.colour, 0.18);
  if (garment.kind === 'tie') {
    return (
      cloth(
        symmetric([
          [4, 38],
          [12, 156],
          [0, 174],
        ]),
        garment,
      ) +
      fill(
        symmetric([
          [9, 24, 3],
          [5, 42, 2],
        ]),
        knot,
      )
    );
  }
  if (garment.kind === 'bowtie') {
    return (
      cloth(
        symmetric([
          [0, 27],
          [26, 14, 5],
          [26, 46, 5],
          [0, 33],
        ]),
        garment,
      ) + dot(0, 30, 6, knot)
    );
  }
  const tail = outline([
    [8, 20],
    [40, 14],
    [52, 170, 4],
    [18, 174, 4],
  ]);
  const wrap = symmetric([
    [0, -4, 40],
    [neck + 8, -26, 10],
    [neck + 22, 14, 20],
    [0, 52, 60],
  ]);
  return (
    cloth(tail, garment) +
    shade(tail) +
    line('M23 174v11M31 173v11M39 172v11M47 171v11', knot, 3.4) +
    cloth(wrap, garment) +
    line(`M${-neck - 8} 2Q0 32 ${neck + 6} 8`, knot, 2.6)
  );
}
