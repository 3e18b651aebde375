import type { Prop } from '../subject';
import type { Shape } from './shapes';
import { box, oval } from './svg';

/** A section of wall and the furniture before it. The origin is on the floor, in its middle. */
export interface WallSection {
  width: number;
  shapes: Shape[];
  /** An opening onto the sky, drawn behind the shapes. */
  window?: [x: number, y: number, width: number, height: number, rounding: number];
  /** Places for small things, each filled with one of the room's. */
  spots?: [x: number, y: number, kind?: Prop['kind']][];
  /** Shelves of books, by their left end and their length. */
  books?: [x: number, y: number, length: number][];
}

const sash = (x: number, y: number, width: number, height: number): Shape[] => [
  ['paper', box(x, y, width, height), 14],
  ['paper', `M${x + width / 2} ${y}v${height}M${x} ${y + height * 0.45}h${width}`, 7],
  ['paper', box(x - 22, y + height, width + 44, 16, 4)],
];
const curtains: Shape = [
  'accent',
  'M-200-650H-110Q-110-470-170-400L-150-270H-200ZM200-650H110Q110-470 170-400L150-270H200Z',
];
const rail: Shape = ['bark', 'M-220-650H220', 10];
const pendant = (x: number): Shape[] => [
  ['ink', `M${x}-1800V-640`, 4],
  ['glow', oval(x, -588, 17)],
  ['accent', `M${x - 52}-590a52 54 0 0 1 104 0Z`],
];
const picture = (x: number, y: number): Shape[] => [
  ['bark', box(x - 80, y, 160, 124, 4)],
  ['paper', box(x - 70, y + 10, 140, 104)],
  ['main', `M${x - 58} ${y + 102}l38-58 26 36 18-20 34 42Z`],
  ['accent', oval(x + 34, y + 38, 13)],
];
const across = (xs: number[], draw: (x: number) => string): string => xs.map(draw).join('');
const LEVELS = [-470, -350, -230, -110];
const shelving: Shape[] = [
  ['wood', box(-150, -600, 300, 600, 8)],
  ['bark', box(-134, -584, 268, 474)],
  ['wood', across(LEVELS, (y) => box(-140, y, 280, 14))],
  ['bark', box(-128, -84, 122, 66, 4) + box(6, -84, 122, 66, 4), 3],
];

// prettier-ignore
export const WALL_SECTIONS = {
  sofa: { width: 540, window: [-160, -620, 320, 310, 0], shapes: [...sash(-160, -620, 320, 310), curtains, rail, ['bark', 'M-200-30v26M200-30v26', 16], ['deep', box(-220, -240, 440, 180, 50)],
    ['pale', box(-196, -136, 194, 56, 18) + box(2, -136, 194, 56, 18)], ['main', box(-250, -170, 62, 140, 28) + box(188, -170, 62, 140, 28) + box(-220, -88, 440, 58, 10)], ['accent', 'M-176-214l92-10 10 88-96 4Z'], ['paper', 'M90-220l88 12-6 76-92-6Z']] },
  bed: { width: 580, window: [-160, -620, 320, 310, 0], shapes: [...sash(-160, -620, 320, 310), curtains, rail, ['wood', box(-270, -250, 26, 250, 12) + box(244, -170, 26, 170, 12) + box(-260, -76, 520, 40)],
    ['paper', box(-244, -136, 488, 62, 16) + box(-238, -184, 120, 54, 30)], ['main', box(-120, -156, 364, 108, 26)], ['pale', box(-126, -160, 62, 114, 20)], ['accent', box(130, -158, 70, 118, 6)]] },
  hearth: { width: 380, spots: [[-110, -320], [110, -320]], shapes: [...picture(0, -570), ['paper', box(-150, -300, 300, 300)], ['wood', box(-172, -320, 344, 26, 5)], ['ink', 'M-96 0V-130a96 86 0 0 1 192 0V0Z'],
    ['accent', 'M-50-22C-80-80-30-90-20-160C10-130 10-110 26-126C70-80 66-50 50-22Z'], ['glow', 'M-24-22C-40-56-6-70 0-98C30-66 38-46 24-22Z'], ['bark', 'M-58-14H58', 20]] },
  dresser: { width: 300, spots: [[-60, -220, 'lantern'], [56, -220]], shapes: [...picture(0, -540), ['bark', 'M-100-30v26M100-30v26', 14], ['wood', box(-125, -220, 250, 196, 8)],
    ['bark', across([-204, -146, -88], (y) => box(-108, y, 216, 48, 4)), 3], ['gold', across([-180, -122, -64], (y) => oval(0, y, 7))]] },
  bookcase: { width: 340, shapes: shelving, books: LEVELS.map((y, index) => [index % 2 ? -50 : -128, y, 176]), spots: LEVELS.map((y, index) => [index % 2 ? -92 : 92, y]) },
  shelves: { width: 340, shapes: shelving, spots: LEVELS.flatMap((y) => [-86, 0, 86].map((x): [number, number] => [x, y])) },
  stove: { width: 340, spots: [[-40, -252, 'teapot']], shapes: [['steel', 'M-46-1800H46V-580L140-500V-476H-140V-500L-46-580Z'], ['main', box(-170, -240, 340, 240)], ['paper', box(-120, -244, 240, 244, 6)], ['ink', box(-120, -252, 240, 12, 4) + box(-90, -150, 180, 104, 12)],
    ['glow', box(-74, -134, 148, 72, 6)], ['steel', 'M-84-172H84', 8], ['accent', across([-75, -25, 25, 75], (x) => oval(x, -210, 11))]] },
  sink: { width: 500, window: [-150, -620, 300, 250, 0], spots: [[-180, -254], [180, -254, 'plant']], shapes: [...sash(-150, -620, 300, 250), ['steel', 'M0-250V-310C0-346 50-346 50-310', 11], ['main', box(-250, -240, 500, 240)], ['wood', box(-254, -256, 508, 20, 4)],
    ['deep', across([-234, -114, 6, 126], (x) => box(x, -216, 108, 184, 6)), 4], ['gold', across([-142, -98, 98, 142], (x) => oval(x, -180, 6))], ['paper', box(-84, -256, 168, 70, 10)], ['deep', box(-250, -16, 500, 16)]] },
  fridge: { width: 250, spots: [[0, -480]], shapes: [['pale', box(-108, -480, 216, 480, 30)], ['deep', 'M-106-320H106', 4], ['paper', 'M-76-410v56M-76-286v90', 10], ['paper', box(6, -270, 58, 70)], ['accent', oval(35, -268, 8) + oval(50, -400, 11)]] },
  desk: { width: 540, window: [-190, -640, 380, 270, 0], spots: [[-170, -226, 'plant'], [-40, -226, 'laptop'], [170, -226, 'mug']], shapes: [...sash(-190, -640, 380, 270), ['bark', 'M-220-210V-6', 14], ['wood', box(-245, -226, 490, 22, 5) + box(100, -210, 130, 210)],
    ['bark', across([-192, -130, -68], (y) => box(112, y, 106, 50, 4)), 3], ['ink', 'M20-100V10M-40 26L20 6L80 26', 11], ['main', box(-36, -262, 112, 124, 30)], ['deep', box(-48, -124, 136, 30, 14)]] },
  cabinet: { width: 280, spots: [[0, -290]], shapes: [['wood', box(-115, -620, 230, 170, 6)], ['paper', box(-96, -600, 60, 76) + box(40, -560, 56, 80)], ['glow', box(-24, -590, 52, 52)], ['accent', oval(-66, -598, 6) + oval(68, -558, 6)],
    ['main', box(-84, -290, 168, 290, 8)], ['deep', across([-274, -184, -94], (y) => box(-70, y, 140, 76, 4)), 3], ['paper', across([-246, -156, -66], (y) => box(-22, y, 44, 14, 3))]] },
  counter: { width: 540, spots: [[-170, -236], [-70, -236], [-130, -430], [0, -430], [130, -430]], shapes: [...pendant(-170), ...pendant(170), ['wood', box(-190, -430, 380, 14, 4)], ['main', box(-240, -220, 480, 240)], ['deep', across([-180, -120, -60, 0, 60, 120, 180], (x) => `M${x}-200V10`), 3],
    ['wood', box(-258, -236, 516, 24, 6)], ['ink', 'M90-236l12-62h90l12 62Z' + box(118, -340, 60, 34, 5)], ['glass', box(126, -333, 44, 20, 2)]] },
  table: { width: 480, window: [-160, -640, 320, 340, 0], spots: [[-36, -196], [46, -196, 'mug']], shapes: [...sash(-160, -640, 320, 340), ['ink', 'M0-180V-6M-50-4H50', 12], ['paper', box(-112, -196, 224, 18, 8)],
    ['bark', 'M-206-250L-196-110L-210-2M-126-110L-116-2M206-250L196-110L210-2M126-110L116-2', 11], ['accent', box(-204, -126, 92, 22, 10) + box(112, -126, 92, 22, 10)]] },
  bench: { width: 560, spots: [[-150, -380, 'hammer'], [-50, -380, 'wrench'], [50, -380, 'key'], [150, -380, 'compass'], [-150, -226], [140, -226], [-110, -64, 'chest'], [90, -64, 'parcel']],
    shapes: [...pendant(0), ['pale', box(-220, -520, 440, 180, 8)], ['deep', box(-220, -520, 440, 180, 8), 6], ['bark', 'M-216-210V-8M216-210V-8M-216-58H216', 18], ['wood', box(-256, -226, 512, 34, 5)]] },
  crates: { width: 340, window: [-110, -630, 220, 200, 0], spots: [[-30, -280]], shapes: [...sash(-110, -630, 220, 200), ['wood', box(-150, -150, 160, 150, 4) + box(-100, -280, 140, 130, 4)], ['bark', box(-140, -140, 140, 130) + 'M-140-140L0-10' + box(-90, -270, 120, 110) + 'M30-270L-90-160', 7],
    ['main', box(26, -170, 124, 170, 16)], ['deep', 'M28-122H148M28-48H148', 7]] },
  helm: { width: 860, window: [-400, -680, 800, 400, 110], shapes: [['steel', box(-400, -680, 800, 400, 110), 24], ['steel', 'M-190-680L-150-280M190-680L150-280', 12], ['deep', box(-330, -170, 660, 170)], ['main', 'M-340-270H340L390-160H-390Z'],
    ['ink', 'M-310-252H-130L-136-180H-340ZM310-252H130L136-180H340Z'], ['glass', 'M-304-200l40-30 36 24 30-26 44 18M160-230h110M160-206h70', 5], ['glow', across([-290, -250, -210, 210, 250, 290], (x) => oval(x, -124, 8))],
    ['ink', 'M0-60V50M-60 56H60', 20], ['accent', box(-70, -236, 140, 210, 44) + box(-100, -90, 200, 70, 24)], ['paper', 'M-30-190H30', 6]] },
  screens: { width: 300, shapes: [['main', box(-120, -620, 240, 620, 22)], ['ink', box(-98, -594, 196, 190, 14) + box(-98, -384, 196, 110, 14)], ['glass', oval(0, -499, 68) + oval(0, -499, 34) + 'M0-499l48-48', 3], ['accent', oval(-30, -520, 8)],
    ['glow', 'M-66-298v-30M-33-298v-56M0-298v-40M33-298v-62M66-298v-22', 13], ['accent', across([-66, -22, 22, 66], (x) => oval(x, -230, 11))], ['deep', 'M-80-150H80M-80-120H80M-80-90H80', 9]] },
  hatch: { width: 440, shapes: [['steel', 'M-180 0V-480L-110-560H110L180-480V0Z'], ['main', 'M-150 0V-468L-96-530H96L150-468V0Z'], ['deep', 'M0-528V-300l30 30v70l-30 30V-2', 6], ['glass', box(-104, -440, 66, 110, 20) + box(38, -440, 66, 110, 20)],
    ['accent', box(-150, -110, 300, 30)], ['glow', box(-60, -610, 120, 22, 11)]] },
  porthole: { width: 360, window: [-110, -560, 220, 220, 110], shapes: [['steel', box(-110, -560, 220, 220, 110), 24], ['deep', 'M-180-690H180M-180-660H180', 13], ['steel', 'M-150-230H150', 12], ['main', box(-120, -160, 240, 110, 14)], ['deep', 'M-90-128H90M-90-105H90M-90-82H90', 7], ['glow', box(-70, -626, 140, 12, 6)]] },
} satisfies Record<string, WallSection>;
