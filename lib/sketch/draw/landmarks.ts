import { PAPER } from '../colour';
import type { Scene } from '../look';
import { bothSides, box, clipped, fill, shade, symmetric } from './svg';

const RED = '#cf4a3e';
const SLATE = '#39425c';
const LAMP = '#ffdf94';

/** Draws standing on the origin. `lit` gives a colour as it looks at the scene's time of day. */
export function drawLandmark(landmark: Scene['landmark'], lit: (colour: string) => string): string {
  switch (landmark) {
    case 'lighthouse': {
      const tower = symmetric([
        [30, -300],
        [52, 0],
      ]);
      return (
        fill('M0-326L-3000-640V-160ZM0-326L3000-640V-160Z', LAMP, 0.13) +
        fill(tower, lit(PAPER)) +
        clipped(
          tower,
          fill(box(-60, -245, 120, 55) + box(-60, -130, 120, 55), lit(RED)),
          shade(box(14, -300, 60, 300)),
        ) +
        fill(box(-22, -348, 44, 44), LAMP) +
        fill(box(-42, -308, 84, 12, 3) + box(-11, -40, 22, 40, 6), lit(SLATE)) +
        fill('M-34-346L0-384L34-346Z', lit(RED))
      );
    }
    case 'house':
      return (
        fill(box(-85, -100, 170, 100), lit(PAPER)) +
        fill(box(36, -186, 22, 50) + box(-16, -62, 32, 62, 5), lit(SLATE)) +
        fill(
          symmetric([
            [62, -164],
            [104, -94],
          ]),
          lit(RED),
        ) +
        bothSides((side) => fill(box(side * 51 - 14, -68, 28, 28), LAMP))
      );
    case 'castle': {
      const turret = (x: number, height: number): string =>
        fill(box(x - 30, -height, 60, height), lit('#ddd3c4')) +
        shade(box(x + 10, -height, 20, height)) +
        fill(`M${x - 40} ${-height}l40-84l40 84Z`, lit(RED)) +
        fill(box(x - 7, 28 - height, 14, 28, 6), LAMP);
      return (
        turret(0, 260) +
        fill(box(-100, -120, 200, 120), lit('#c9bdac')) +
        turret(-105, 175) +
        turret(105, 175) +
        fill('M-24 0V-46a24 24 0 0 1 48 0V0Z', lit(SLATE))
      );
    }
    case 'boat':
      return (
        fill('M6-50V-270Q100-170 120-50ZM-8-50V-230Q-50-130-100-50Z', lit(PAPER)) +
        fill('M-125-38H140Q120 10 80 14H-80Q-112 0-125-38Z', lit(RED))
      );
    case null:
      return '';
  }
}
