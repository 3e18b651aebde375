import { PAPER } from '../colour';
import type { Random } from '../random';
import type { Actor, Prop } from '../subject';
import { armJoints, HIPS, measure, type Pose } from './body';
import { drawFigure } from './figure';
import type { Expression } from './peeps';
import { drawProp } from './prop-sheet';
import { inksFor } from './shapes';
import { group, line } from './svg';

const FACES: Record<NonNullable<Actor['feeling']>, Expression[]> = {
  glad: ['Smile', 'Smile', 'Calm'],
  laughing: ['SmileLol', 'Calm'],
  sad: ['Solemn', 'Tired'],
  angry: ['VeryAngry', 'Angry'],
  afraid: ['ConcernedFear', 'Concerned'],
  amazed: ['Fear', 'Explaining'],
  doubtful: ['Suspicious', 'Serious'],
  sly: ['Cheeky'],
  determined: ['Driven'],
  asleep: ['EyesClosed'],
  speaking: ['Explaining'],
};

const POSES: Record<NonNullable<Actor['gesture']>, Pose> = {
  wave: { arms: ['down', 'wave'], legs: 'even', lean: -1 },
  point: { arms: ['hip', 'point'], legs: 'apart', lean: 2 },
  cheer: { arms: ['raised', 'raised'], legs: 'apart', lean: -1 },
  run: { arms: ['hip', 'open'], legs: 'stride', lean: 9, facing: 'quarter' },
  walk: { arms: ['down', 'down'], legs: 'step', lean: 2, facing: 'quarter' },
  sit: { arms: ['down', 'open'], legs: 'even', lean: 1.5 },
  think: { arms: ['hip', 'chin'], legs: 'rested', lean: 1.5 },
  shrug: { arms: ['open', 'open'], legs: 'even', lean: -1.5 },
  talk: { arms: ['down', 'open'], legs: 'rested', lean: 1.5 },
};

const IDLE: Pose[] = [
  { arms: ['down', 'down'], legs: 'rested', lean: 1 },
  { arms: ['hip', 'down'], legs: 'rested', lean: 1.5 },
  { arms: ['behind', 'behind'], legs: 'even', lean: -1 },
];

/**
 * The height of each prop beside a person of 1,000, for those that are not about the size of a mug.
 */
// prettier-ignore
const HEIGHTS: Partial<Record<Prop['kind'], number>> = {
  sword: 380, staff: 520, umbrella: 400, guitar: 400, shield: 240, lantern: 170, map: 180,
  hammer: 190, wrench: 170, bag: 190, parcel: 210, laptop: 210, ring: 70, mug: 100, key: 110,
  phone: 100, compass: 105, plant: 380, chest: 380, robot: 460, telescope: 760, bicycle: 860,
  car: 1300, rocket: 1300,
};
const STANDING: Prop['kind'][] = [
  'plant',
  'chest',
  'robot',
  'telescope',
  'bicycle',
  'car',
  'rocket',
];

export const isPortable = ({ kind }: Prop): boolean => !STANDING.includes(kind);

/** Stands on the origin, at a person's scale. */
export function drawToScale(prop: Prop): string {
  return group(`scale(${(HEIGHTS[prop.kind] ?? 135) / 200})`, drawProp(prop.kind, inksFor(prop)));
}

/** Faces right, with the base of the neck at the origin. */
export function drawActor(actor: Actor, held: Prop | undefined, random: Random): string {
  const { look, feeling, gesture } = actor;
  const idle = random.pick(IDLE);
  const acted = gesture ? POSES[gesture] : idle;
  const pose: Pose = held ? { ...acted, arms: [acted.arms[0], 'hold'] } : acted;
  const expression = random.pick(feeling ? FACES[feeling] : (['Smile', 'Blank', 'Smile'] as const));
  const haste =
    gesture === 'run' ? line('M-190 60h-150M-230 170h-210M-210 290h-130', PAPER, 9, 0.7) : '';
  return haste + drawFigure(look, { pose, expression }) + (held ? inHand(actor, pose, held) : '');
}

function inHand({ look }: Actor, { lean, facing }: Pose, prop: Prop): string {
  const body = measure(look.person);
  const [x, y] = armJoints(body, 'hold', 1)[2];
  const across = (x + 26) * body.scaleX * (facing === 'quarter' ? 0.9 : 1);
  const grip = (HEIGHTS[prop.kind] ?? 0) > 300 ? 60 : 0;
  return group(
    `rotate(${lean} 0 ${HIPS * body.scaleY}) translate(${across} ${(y - 18) * body.scaleY + grip}) rotate(6)`,
    drawToScale(prop),
  );
}
