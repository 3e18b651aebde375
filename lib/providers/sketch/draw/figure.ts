import type { Look } from '../look';
import { drawArm } from './arms';
import { GROUND, HIPS, measure, type Body, type Pose } from './body';
import type { Cut } from './cut';
import { drawHead, NECK_BASE } from './head';
import { drawApron, drawBib, drawCape, drawCoatLining, drawNeckwear, drawOuter } from './layers';
import { drawHips, drawLegs } from './legs';
import type { Expression } from './peeps';
import { drawLifeSupport, drawSuitArm, drawSuitLegs, drawSuitTorso } from './spacesuit';
import { bothSides, group } from './svg';
import { drawNeck, drawTop } from './tops';

export interface Acting {
  pose: Pose;
  expression: Expression;
  cut: Cut;
}

export const HEAD_SCALE = 0.37;

/** The parts of a dressed body, from back to front. The arms go among them as the pose needs. */
interface Parts {
  back: string;
  legs: string;
  torso: string;
  front: string;
}

/** How far below the base of the neck, which is the figure's origin, the ground is. */
export function groundLevel({ person }: Look): number {
  return GROUND * measure(person).scaleY;
}

export function drawFigure(look: Look, { pose, expression, cut }: Acting): string {
  const body = measure(look.person);
  const { spacesuit } = look.clothes;
  const parts: Parts = spacesuit
    ? {
        back: drawLifeSupport(spacesuit, body),
        legs: drawSuitLegs(spacesuit, body, pose),
        torso: drawSuitTorso(spacesuit, body),
        front: '',
      }
    : everydayParts(look, body, pose, cut);

  const arms = (behind: boolean): string =>
    bothSides((side) => {
      const arm = pose.arms[side < 0 ? 0 : 1];
      if ((arm === 'behind') !== behind) return '';
      return spacesuit ? drawSuitArm(spacesuit, body, arm, side) : drawArm(look, body, arm, side);
    });

  const stature = `scale(${body.scaleX} ${body.scaleY})`;
  const lean = `rotate(${pose.lean} 0 ${HIPS * body.scaleY})`;
  const onNeck = `scale(${HEAD_SCALE}) translate(${-NECK_BASE[0]} ${-NECK_BASE[1]})`;
  const tilt = spacesuit ? 0 : -2.5 * pose.lean;
  return (
    group(`${lean} ${stature}`, parts.back, arms(true)) +
    group(stature, parts.legs) +
    group(`${lean} ${stature}`, parts.torso, arms(false), parts.front) +
    group(`${lean} rotate(${tilt} 0 -30) ${onNeck}`, drawHead(look, expression))
  );
}

function everydayParts(look: Look, body: Body, pose: Pose, cut: Cut): Parts {
  const { top, bottom, outer, apron, neck } = look.clothes;
  const cape = look.clothes.cape && drawCape(look.clothes.cape, body);
  const bibbed = bottom.kind === 'overalls' && top.kind !== 'dress' && top.kind !== 'robe';
  const neckwear = neck ? drawNeckwear(neck, body) : '';
  const scarfed = neck?.kind === 'scarf';
  return {
    back: (cape?.back ?? '') + (outer?.kind === 'coat' ? drawCoatLining(outer, body) : ''),
    legs: drawLegs(look, body, pose, cut),
    torso: [
      drawNeck(look.person.skin, body),
      drawHips(look, body, cut),
      drawTop(look, body, cut),
      scarfed ? '' : neckwear,
      bibbed ? drawBib(bottom, body) : '',
      apron ? drawApron(apron, body) : '',
      outer ? drawOuter(outer, body, cut) : '',
    ].join(''),
    front: (cape?.front ?? '') + (scarfed ? neckwear : ''),
  };
}
