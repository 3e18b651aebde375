import type { Person } from '../look';
import type { Joints } from './limb';
import type { Corner, Side } from './svg';

/** Heights on the body, down from the base of the neck. The spine is at x = 0. */
export const WAIST = 215;
export const HIPS = 305;
export const ANKLE = 742;
export const GROUND = 784;

/** Half-widths, and the scales that turn one adult body into every age and height. */
export interface Body {
  neck: number;
  shoulder: number;
  chest: number;
  waist: number;
  hip: number;
  limb: number;
  scaleX: number;
  scaleY: number;
}

export type ArmPose =
  'down' | 'hip' | 'wave' | 'behind' | 'profile' | 'point' | 'raised' | 'open' | 'chin' | 'hold';

export type Facing = 'front' | 'quarter' | 'side' | 'back';

export interface Pose {
  arms: readonly [left: ArmPose, right: ArmPose];
  legs: 'even' | 'rested' | 'apart' | 'profile' | 'step' | 'stride';
  /** Degrees. The head tilts against the lean, as it does when someone shifts their weight. */
  lean: number;
  /** Left out, the body is seen from the front and the head is turned a little. */
  facing?: Facing;
}

export const POSES: readonly Pose[] = [
  { arms: ['hip', 'down'], legs: 'rested', lean: 1.5 },
  { arms: ['down', 'wave'], legs: 'even', lean: -1 },
  { arms: ['hip', 'hip'], legs: 'apart', lean: 0 },
  { arms: ['down', 'hip'], legs: 'even', lean: -1.5 },
  { arms: ['behind', 'behind'], legs: 'rested', lean: 1 },
  { arms: ['hip', 'wave'], legs: 'rested', lean: 1.5 },
  { arms: ['down', 'down'], legs: 'rested', lean: 1 },
];

export const AT_EASE: Pose = { arms: ['down', 'down'], legs: 'even', lean: 0 };

const FRAMES = {
  feminine: { neck: 22, shoulder: 88, chest: 68, waist: 55, hip: 80, limb: 0.93 },
  neutral: { neck: 24, shoulder: 92, chest: 72, waist: 64, hip: 76, limb: 1 },
  masculine: { neck: 26, shoulder: 101, chest: 79, waist: 71, hip: 77, limb: 1.06 },
};

const BUILDS = {
  slim: { shoulder: -4, chest: -5, waist: -5, hip: -6, limb: 0.94 },
  average: { shoulder: 0, chest: 0, waist: 0, hip: 0, limb: 1 },
  broad: { shoulder: 16, chest: 15, waist: 9, hip: 7, limb: 1.18 },
  heavy: { shoulder: 12, chest: 20, waist: 40, hip: 28, limb: 1.22 },
};

const AGE_SCALES = {
  child: [0.84, 0.55],
  teen: [0.96, 0.85],
  adult: [1.07, 0.97],
  elder: [1.07, 0.91],
} as const;
const HEIGHT_SCALES = { short: 0.92, average: 1, tall: 1.05 };

export function measure(person: Person): Body {
  const frame = FRAMES[person.age === 'child' ? 'neutral' : person.gender];
  const build = BUILDS[person.build];
  const [scaleX, scaleY] = AGE_SCALES[person.age];
  return {
    neck: frame.neck,
    shoulder: frame.shoulder + build.shoulder,
    chest: frame.chest + build.chest,
    waist: frame.waist + build.waist,
    hip: frame.hip + build.hip,
    limb: frame.limb * build.limb,
    scaleX,
    scaleY: scaleY * HEIGHT_SCALES[person.height],
  };
}

/** The right edge of a garment from neck to hem, standing `ease` clear of the body. */
export function flank(body: Body, ease: number, hem: number, flare = 0): Corner[] {
  const upper: Corner[] = [
    [body.neck + 3, -4 - ease / 2],
    [body.shoulder - 10, 27 - ease / 2, 26],
    [body.shoulder - 6, 62, 10],
    [body.chest + ease, 115, 60],
  ];
  if (hem <= WAIST + 30) return [...upper, [body.waist + ease, hem, 4]];
  const waist: Corner = [body.waist + ease * 1.6, WAIST, 60];
  if (hem <= HIPS + 50)
    return [
      ...upper,
      waist,
      [body.hip + ease + flare, Math.min(hem, HIPS) - 24, 30],
      [body.hip + ease + flare, hem, 8],
    ];
  return [
    ...upper,
    waist,
    [body.hip + ease + flare / 6, HIPS, 90],
    [body.hip + ease + flare, hem, 8],
  ];
}

export function armJoints(body: Body, pose: ArmPose, side: Side): Joints {
  const { shoulder, hip, waist } = body;
  const clear = Math.max(shoulder, hip + 6, waist + 14);
  const [elbowX, elbowY, wristX, wristY] = {
    down: [clear + 9, 192, clear + 15, 326],
    hip: [clear + 72, 168, waist + 36, 238],
    wave: [shoulder + 44, 184, shoulder + 72, 56],
    behind: [clear + 20, 190, hip - 36, 296],
    profile: [14, 192, -8, 326],
    point: [shoulder + 108, 92, shoulder + 232, 50],
    raised: [shoulder + 84, -30, shoulder + 124, -156],
    open: [clear + 20, 190, clear + 116, 138],
    chin: [shoulder + 14, 186, 52, 44],
    hold: [clear + 26, 186, clear + 92, 112],
  }[pose] as [number, number, number, number];
  return [
    [side * (pose === 'profile' ? 6 : shoulder - 25), 54],
    [side * elbowX, elbowY],
    [side * wristX, wristY],
  ];
}

export function legJoints(body: Body, pose: Pose['legs'], side: Side): Joints {
  const root = pose === 'profile' ? 6 : body.hip / 2;
  const [knee, ankle] = {
    even: [root + 3, root + 3],
    apart: [root + 18, root + 32],
    profile: side < 0 ? [2, 22] : [14, 12],
    step: side < 0 ? [root + 14, root + 78] : [root + 42, root + 58],
    stride: side < 0 ? [root + 30, root + 170] : [root + 124, root + 100],
    rested: side < 0 ? [root - 6, root - 14] : [root + 26, root + 36],
  }[pose] as [number, number];
  return [
    [side * root, HIPS],
    [side * knee, 525],
    [side * ankle, ANKLE],
  ];
}
