import { darken, GOLD, seam } from '../colour';
import type { Fabric, Garment } from '../look';
import { HIPS, WAIST, type Body } from './body';
import { cloth } from './fabric';
import { bothSides, box, dot, fill, line, outline, shade, symmetric } from './svg';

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
    [waist + 2, WAIST],
    [hip + 3, HIPS - 10, 60],
    [hip + 6, 480, 14],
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
