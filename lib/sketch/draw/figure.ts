import { isOnePiece, type Look } from '../look';
import { drawArm } from './arms';
import { GROUND, HIPS, measure, type Body, type Pose } from './body';

import { drawBehindHead, drawHead, NECK_BASE } from './head';
import { drawApron, drawBib, drawCape, drawNeckwear } from './accessories';
import { drawCoatLining, drawOuter, drawOuterCollar } from './outerwear';
import { drawHips, drawLegs } from './legs';
import type { Expression } from './peeps';
import {
  drawLifeSupport,
  drawSuitArm,
  drawSuitLegs,
  drawSuitTorso,
  insideHelmet,
} from './spacesuit';
import { bothSides, box, clipped, group } from './svg';
import { drawNeck, drawTop } from './tops';
import { turnedParts } from './turned-body';
import { drawTurnedHead } from './turned-head';

export interface Acting {
  pose: Pose;
  expression: Expression;
}

const HEAD_SCALE = 0.385;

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

export function drawFigure(look: Look, { pose, expression }: Acting): string {
  const body = measure(look.person);
  const { spacesuit } = look.clothes;
  const { facing } = pose;
  const turnedAway = facing === 'side' || facing === 'back';
  const seen: Parts = spacesuit
    ? {
        back: drawLifeSupport(spacesuit, body),
        legs: drawSuitLegs(spacesuit, body, pose),
        torso: drawSuitTorso(spacesuit, body),
        front: '',
      }
    : everydayParts(look, body, pose);
  const parts = turnedAway ? { ...seen, ...turnedParts(look, body, facing) } : seen;

  const arms = (behind: boolean): string =>
    bothSides((side) => {
      const arm = pose.arms[side < 0 ? 0 : 1];
      const isFar = side > 0 && facing === 'quarter';
      if ((arm === 'behind' || isFar) !== behind || (side > 0 && facing === 'side')) return '';
      return spacesuit ? drawSuitArm(spacesuit, body, arm, side) : drawArm(look, body, arm, side);
    });

  // Where the arms are not the colour of the chest, its edge has to lie over the upper arms.
  const { top, outer } = look.clothes;
  const contrasting = spacesuit || (outer ? outer.kind === 'vest' : top.kind === 'tank');
  const trunk =
    contrasting && facing !== 'side'
      ? arms(false) + parts.torso + clipped(box(-400, 170, 800, 400), arms(false))
      : parts.torso + arms(false);

  const stature = `scale(${body.scaleX * (facing === 'quarter' ? 0.9 : 1)} ${body.scaleY})`;
  const lean = `rotate(${pose.lean} 0 ${HIPS * body.scaleY})`;
  const tilt = spacesuit ? 0 : -2.5 * pose.lean;
  const onNeck = `${lean} rotate(${tilt} 0 -30) scale(${HEAD_SCALE}) translate(${-NECK_BASE[0]} ${-NECK_BASE[1]})`;
  const head =
    facing && facing !== 'quarter'
      ? drawTurnedHead(look, expression, facing)
      : drawHead(look, expression);
  return (
    group(onNeck, turnedAway ? '' : drawBehindHead(look)) +
    group(`${lean} ${stature}`, parts.back, arms(true)) +
    group(stature, parts.legs) +
    group(`${lean} ${stature}`, trunk, parts.front) +
    group(onNeck, spacesuit ? insideHelmet(head, look.person.skin, spacesuit) : head)
  );
}

function everydayParts(look: Look, body: Body, pose: Pose): Parts {
  const { top, bottom, outer, apron, neck } = look.clothes;
  const cape = look.clothes.cape && drawCape(look.clothes.cape, body);
  const bibbed = bottom.kind === 'overalls' && !isOnePiece(top);
  const neckwear = neck ? drawNeckwear(neck, body) : '';
  const scarfed = neck?.kind === 'scarf';
  return {
    back: (cape?.back ?? '') + (outer?.kind === 'coat' ? drawCoatLining(outer, body) : ''),
    legs: drawLegs(look, body, pose),
    torso: [
      drawNeck(look.person.skin, body),
      drawHips(look, body),
      drawTop(look, body),
      scarfed ? '' : neckwear,
      bibbed ? drawBib(bottom, body) : '',
      apron ? drawApron(apron, body) : '',
      outer ? drawOuter(outer, body, look.cut) : '',
    ].join(''),
    front:
      (outer ? drawOuterCollar(outer, body, look.cut) : '') +
      (cape?.front ?? '') +
      (scarfed ? neckwear : ''),
  };
}
