import { darken, GOLD, lighten, PAPER, seam, skinShadow } from '../colour';
import { isOnePiece, type Garment, type Look } from '../look';
import { flank, WAIST, type Body } from './body';

import { cloth } from './fabric';
import { drawFolds } from './legs';
import { bothSides, box, clipped, dot, fill, line, outline, shade, symmetric } from './svg';

export function drawNeck(skin: string, { neck }: Body): string {
  const column = symmetric([
    [neck, -70],
    [neck, -8, 12],
    [neck + 16, 6],
    [neck + 10, 50],
  ]);
  const underChin = `M-50-70H50V-22Q22 2 -50-34Z`;
  return (
    fill(column, skinShadow(skin, 0.06)) + clipped(column, fill(underChin, skinShadow(skin, 0.26)))
  );
}

type Hang = Record<'knitted' | 'flowing' | 'tucked' | 'belted', boolean> & { hem: number };

/** How the top hangs, which is the same from every side. */
export function hangOfTop({ clothes, cut }: Look): Hang {
  const { top, bottom } = clothes;
  const { kind } = top;
  const knitted = kind === 'sweater' || kind === 'hoodie';
  const flowing = isOnePiece(top);
  const tucked =
    bottom.kind === 'overalls' || (!knitted && (cut.tucked || bottom.kind === 'skirt'));
  const hem = flowing ? (kind === 'robe' ? 715 : cut.skirtHem) : tucked ? WAIST + 16 : 292;
  const belted = tucked && !flowing && bottom.kind !== 'overalls';
  return { knitted, flowing, tucked, belted, hem };
}

export function drawTop(look: Look, body: Body): string {
  const { top, bottom } = look.clothes;
  const { kind, colour } = top;
  const { knitted, flowing, tucked, belted, hem } = hangOfTop(look);
  const edge = flank(body, knitted ? 5 : 2, hem, flowing ? 46 : 0);
  const neckline = kind === 'dress' || kind === 'tank' ? 50 : 30;
  const shape = symmetric([
    [0, neckline, 60],
    [body.neck, neckline * 0.55, 20],
    ...edge,
    [0, hem + (flowing ? 18 : 8), 200],
  ]);

  const shading = shade(
    `M-200 50H${-body.shoulder}Q${-body.waist + 52} 190 ${-body.hip + 14} ${hem + 20}H-200Z`,
    0.1,
  );
  const ribbing =
    knitted && !tucked
      ? fill(`M-150 ${hem - 24}Q0 ${hem - 6} 150 ${hem - 24}V400H-150Z`, darken(colour, 0.14))
      : '';
  const sash = flowing
    ? fill(box(-150, WAIST - 14, 300, 20), top.accent ?? darken(colour, 0.3))
    : '';
  return (
    cloth(shape, top) +
    clipped(shape, ribbing, sash, flowing ? drawFolds(body, hem + 12, colour) : '', shading) +
    (belted ? drawBelt(body, darken(bottom.colour, 0.42)) : '') +
    drawTopDetails(top, body, hem)
  );
}

function drawBelt({ waist }: Body, colour: string): string {
  const strap = box(-waist - 5, WAIST + 10, 2 * waist + 10, 15, 3);
  return fill(strap, colour) + line(box(-4, WAIST + 11, 17, 13, 2), GOLD, 2.6);
}

function drawTopDetails({ kind, colour }: Garment<'top'>, { neck }: Body, hem: number): string {
  const stitch = seam(colour);
  const crewNeck = `M${-neck - 3}-2C${-neck + 2} 34 ${neck - 2} 34 ${neck + 3}-2`;
  switch (kind) {
    case 'tshirt':
      return line(crewNeck, darken(colour, 0.14), 6);
    case 'sweater':
      return line(crewNeck, darken(colour, 0.16), 11);
    case 'turtleneck':
      return (
        fill(
          symmetric([
            [0, -14, 30],
            [neck + 3, -26, 5],
            [neck + 6, 12, 8],
            [0, 36, 40],
          ]),
          darken(colour, 0.08),
        ) + line(`M${-neck - 3} 8Q0 26 ${neck + 3} 8`, stitch, 2)
      );
    case 'shirt': {
      const buttons = [58, 96, 134, 172, 208].map((y) => dot(5, y, 2.6, stitch)).join('');
      const collar = bothSides((side) => {
        const wing = outline([
          [side * (neck + 1), -14, 3],
          [side * (neck + 13), 2, 6],
          [side * (neck - 1), 44, 3],
          [0, 25],
          [side * (neck - 5), 8, 10],
        ]);
        return fill(wing, lighten(colour, 0.16)) + line(wing, stitch, 1.6, 0.8);
      });
      return line(`M-2 28V${hem - 8}`, stitch, 1.6, 0.7) + buttons + collar;
    }
    case 'hoodie':
      return (
        line('M-30 190H36L52 246H-46Z', stitch, 2.4) +
        line(
          `M${-neck - 12}-10C${-neck - 8} 40 ${neck + 8} 40 ${neck + 12}-10`,
          darken(colour, 0.14),
          21,
        ) +
        line('M-12 36Q-16 66-13 96M15 36Q19 62 16 88', PAPER, 3.4)
      );
    case 'robe':
      return line(
        `M${-neck - 3}-2Q${-neck + 4} 22 4 36M${neck + 4}-2Q14 50-34 ${WAIST - 18}`,
        lighten(colour, 0.35),
        9,
      );
    default:
      return '';
  }
}
