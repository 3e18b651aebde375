import { darken, seam } from '../colour';
import type { Fabric, Look } from '../look';
import { drawCape } from './accessories';
import { flank, HIPS, WAIST, type Body } from './body';
import { cloth } from './fabric';
import { hemOfOuter } from './outerwear';
import { drawPack } from './spacesuit';
import { box, clipped, fill, line, outline, oval, shade, symmetric } from './svg';
import { drawNeck, hangOfTop } from './tops';

/** A garment as it wraps the body, which from the side or the back is all that shows of it. */
interface Layer {
  fabric: Fabric;
  from?: number;
  hem: number;
  ease: number;
  flare?: number;
  /** An open front shows a strip of what is under it. */
  isOpen?: boolean;
}

function layersOf(look: Look): Layer[] {
  const { top, bottom, outer, spacesuit, apron } = look.clothes;
  if (spacesuit) return [{ fabric: spacesuit, hem: HIPS + 40, ease: 12, flare: -4 }];
  const { hem, flowing, belted, knitted } = hangOfTop(look);
  const skirted = bottom.kind === 'skirt';
  const band = (colour: string, from: number): Layer => ({
    fabric: { colour },
    from,
    hem: from + 16,
    ease: 4,
  });
  const layers: (Layer | false | null)[] = [
    !flowing && {
      fabric: bottom,
      from: WAIST,
      ease: 0,
      ...(skirted ? { hem: look.cut.skirtHem, flare: 42 } : { hem: HIPS + 40 }),
    },
    { fabric: top, hem, ease: knitted ? 5 : 2, flare: flowing ? 46 : 0 },
    flowing && band(top.accent ?? darken(top.colour, 0.3), WAIST - 12),
    belted && band(darken(bottom.colour, 0.42), WAIST + 10),
    !flowing &&
      bottom.kind === 'overalls' && { fabric: bottom, from: 170, hem: WAIST + 30, ease: 4 },
    apron && band(apron.colour, WAIST - 8),
    outer && {
      fabric: outer,
      hem: hemOfOuter(outer, look.cut),
      ease: 8,
      flare: outer.kind === 'coat' ? 24 : 0,
      isOpen: true,
    },
  ];
  return layers.filter((layer) => !!layer);
}

function fromBehind(body: Body, { ease, hem, flare }: Layer): string {
  return symmetric([[0, 4, 20], ...flank(body, ease, hem, flare), [0, hem + 10, 200]]);
}

function fromSide(
  { neck, chest, waist, hip }: Body,
  { ease, hem, flare = 0, isOpen }: Layer,
): string {
  const front = isOpen ? -7 : ease;
  const low = hem > WAIST + 30;
  const seat = Math.min(hem - 10, HIPS);
  const foot = (low ? hip * 0.62 : waist * 0.72) + flare;
  return outline([
    [-neck - 2, -10],
    [neck + 2, 10],
    [chest * 0.8 + front, 100, 70],
    [waist * 0.74 + front, Math.min(WAIST, hem - 2), 60],
    [foot + front, hem, 6],
    [-foot - ease, hem, 6],
    ...(low ? [[-hip * 0.72 - ease - flare / 6, seat, 50] as const] : []),
    [-waist * 0.66 - ease, Math.min(WAIST - 10, hem - 2), 60],
    [-chest * 0.74 - ease, 56, 60],
  ]);
}

/** All but the legs and the arms, which are drawn alike from every side. */
export function turnedParts(
  look: Look,
  body: Body,
  facing: 'side' | 'back',
): { back: string; torso: string; front: string } {
  const isSide = facing === 'side';
  const layers = layersOf(look).map((layer) => {
    const shape = (isSide ? fromSide : fromBehind)(body, layer);
    const { fabric, from = -40, hem, isOpen } = layer;
    const vent =
      isOpen && !isSide ? line(`M0 80V${hem + 4}M-60 76Q0 86 60 76`, seam(fabric.colour), 2.2) : '';
    return clipped(
      box(-300, from, 600, 900),
      cloth(shape, fabric),
      clipped(shape, shade(box(-300, hem - 8, 600, 40), 0.1)),
      vent,
    );
  });
  const torso = drawNeck(look.person.skin, body) + layers.join('');
  const { spacesuit, cape, apron } = look.clothes;
  if (spacesuit) {
    return isSide
      ? { back: drawPack(spacesuit, -body.chest - 14, 42), torso, front: '' }
      : { back: '', torso, front: drawPack(spacesuit, 0, body.chest) };
  }
  if (!isSide)
    return {
      back: '',
      torso,
      front: (cape ? drawCape(cape, body).back : '') + drawCollar(look, body, 0),
    };
  const bib = body.chest * 0.8;
  return {
    back: cape ? cloth('M-10-12Q-70 0-84 120T-150 630Q-80 650-10 630Z', cape) : '',
    torso:
      torso +
      (apron
        ? line(
            `M${bib - 4} 90L${body.waist * 0.74} ${WAIST}L${body.hip * 0.62 + 4} 476`,
            apron.colour,
            14,
          )
        : ''),
    front: drawCollar(look, body, 14),
  };
}

/** `dip` is how much lower its right end lies, as a collar's front does from the side. */
function drawCollar({ clothes }: Look, { neck }: Body, dip: number): string {
  const { top, outer, neck: neckwear } = clothes;
  const scarf = neckwear?.kind === 'scarf' ? neckwear : null;
  const { colour } = scarf ?? outer ?? top;
  const hood =
    top.kind === 'hoodie'
      ? fill(oval(-dip * 3, 26, 52 - dip * 1.5, 44), darken(top.colour, 0.14))
      : '';
  const tail = scarf && dip ? cloth(box(30, 10, 24, 160, 6), scarf) : '';
  return (
    hood +
    tail +
    line(
      `M${-neck - 1}-6Q0 ${2 + dip / 2} ${neck + 1} ${dip - 6}`,
      darken(colour, 0.1),
      scarf ? 32 : 14,
    )
  );
}
