import { darken, lighten, mix } from '../colour';
import type { Scene } from '../look';
import { seededStreams } from '../random';
import type { Shot } from '../subject';
import { drawOutdoors, LIGHTS } from './landscape';
import { drawRoom } from './room';
import { box, fill, line, oval, shade } from './svg';

/** A landscape may be water or rooftops down to its edge, and people need somewhere to stand. */
function drawFooting({ terrain, time }: Scene, width: number): string {
  if (terrain !== 'sea' && terrain !== 'city') return '';
  const { zenith, gloom } = LIGHTS[time];
  const paving = mix(terrain === 'sea' ? '#c99a6b' : '#a9a6b4', zenith, gloom * 0.7);
  const joints = Array.from({ length: 41 }, (_, index) => (index - 20) * 110).map(
    (x) => `M${width / 2 + x} 842L${width / 2 + x * 1.5} 1001`,
  );
  return (
    fill(box(0, 836, width + 1, 170), paving) +
    line(joints.join(''), darken(paving, 0.18), 3) +
    fill(box(0, 828, width + 1, 14), lighten(paving, 0.2))
  );
}

/** The place as its own reference has it, 1000 high. */
export function drawSet({ place, placeSeeds }: Shot, width: number): string {
  const size = { width, height: 1000 };
  const streams = seededStreams(placeSeeds);
  if ('room' in place) return drawRoom(place.room, size, streams);
  return drawOutdoors(place, size, streams) + drawFooting(place.scene, width);
}

/** How far its top is above the ground, beside a person of 1,000. */
export const TABLE_HEIGHT = 330;

/** Stands on the origin. Its cloth reaches the ground, and so hides the legs of whoever sits there. */
export function drawTable({ place }: Shot, half: number): string {
  const cloth = 'room' in place ? place.room.accent : '#c9653f';
  const top = -TABLE_HEIGHT;
  const folds = [-0.7, -0.25, 0.3, 0.72].map(
    (at) => `M${at * half} ${top + 130}L${at * half * 1.04} -14`,
  );
  return (
    shade(oval(0, 0, half + 50, 22), 0.2) +
    fill(`M${-half} ${top}H${half}L${half + 14} 0Q0 22 ${-half - 14} 0Z`, cloth) +
    line(folds.join(''), darken(cloth, 0.16), 5) +
    fill(box(-half - 8, top - 22, 2 * half + 16, 110, 18), lighten(cloth, 0.72)) +
    fill(box(-half - 8, top - 22, 2 * half + 16, 40, 18), lighten(cloth, 0.88))
  );
}
