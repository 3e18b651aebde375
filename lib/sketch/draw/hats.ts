import { darken, GOLD, lighten, seam } from '../colour';
import type { Garment } from '../look';
import { cloth } from './fabric';
import { dot, fill, line, shade } from './svg';

/** The hair that still shows under a hat. It narrows to the hat's band, so no cut edge shows. */
export const BELOW_HAT = 'M62 165H408C450 230 560 300 600 420V900H-200V420C-120 300 10 260 62 165Z';

const NAVY = '#232c48';

/** Draws in the head's coordinates, where the skull spans x 50 to 410 and the brow is at y 240. */
export function drawHat(hat: Garment<'hat'>): string {
  const { colour } = hat;
  const band = hat.accent ?? darken(colour, 0.35);
  switch (hat.kind) {
    case 'beanie':
      return (
        dot(205, -8, 46, lighten(colour, 0.25)) +
        cloth('M44 200C30 70 120 14 222 14C330 14 416 70 416 170Z', hat) +
        fill(
          'M30 186Q210 104 422 140Q438 176 426 212Q220 178 42 262Q22 228 30 186Z',
          darken(colour, 0.16),
        )
      );
    case 'cap':
      return (
        cloth('M40 240C20 100 120 36 228 36C330 36 410 90 414 190Q220 180 40 240Z', hat) +
        line('M228 40Q170 100 172 196', seam(colour), 6) +
        fill(
          'M190 200Q310 146 416 164Q500 180 540 222Q470 240 400 216Q300 196 190 200Z',
          darken(colour, 0.22),
        )
      );
    case 'brimmed':
      return (
        cloth('M66 180L92 36Q100 0 150 4Q226 26 300-4Q356-10 368 28L402 160Z', hat) +
        fill('M76 122Q230 136 386 98L402 170L64 190Z', band) +
        cloth(
          'M-70 220Q-30 166 66 166Q230 180 400 142Q500 126 546 164Q470 214 250 216Q40 268-70 220Z',
          hat,
        )
      );
    case 'tophat':
      return (
        cloth('M76 180L50-70Q220-116 390-90L394 160Z', hat) +
        fill('M68 110Q230 122 393 88L394 170L76 190Z', hat.accent ?? '#b5283c') +
        cloth('M-20 180Q230 186 480 124Q490 200 250 212Q0 256-20 180Z', hat)
      );
    case 'captain':
      return (
        cloth('M60 176C-20 120 30 60 200 26C360-6 480 40 412 140Z', hat) +
        fill('M54 160Q230 108 414 124L416 186Q230 170 50 230Z', NAVY) +
        fill('M170 190Q310 156 418 172Q474 190 486 222Q330 206 170 190Z', darken(NAVY, 0.5)) +
        line('M150 180Q290 148 410 164', GOLD, 9) +
        dot(312, 92, 24, GOLD)
      );
    case 'pointed':
      return (
        cloth(
          'M60 186C110 90 130-30 110-90Q80-110 30-96C90-190 200-160 250-90C300-20 350 80 406 160Z',
          hat,
        ) +
        fill('M84 132Q230 136 368 100L402 166L58 190Z', hat.accent ?? GOLD) +
        cloth(
          'M-90 236Q-30 170 60 170Q230 180 400 144Q510 126 566 170Q470 214 250 216Q40 276-90 236Z',
          hat,
        )
      );
    case 'beret':
      return (
        line('M196 36L186-2', colour, 18) +
        cloth('M50 226C-50 200-20 70 170 30C330 0 470 80 414 182Q230 150 50 226Z', hat) +
        line('M54 220Q230 146 410 178', darken(colour, 0.22), 18)
      );
    case 'crown':
      return (
        fill('M96 150L66 0L150 62L222-34L292 50L376-18L372 130Q230 110 96 150Z', colour) +
        shade('M90 118Q230 80 373 100L372 130Q230 110 96 150Z', 0.18) +
        dot(226, 62, 17, '#c2384a')
      );
    case 'toque':
      return (
        fill('M66 150C-30 90 0-30 110-20C150-100 290-100 330-36C450-50 480 70 400 124Z', colour) +
        line('M140 110L122 40M232 96V20M322 96L340 30', seam(colour), 7) +
        fill('M58 136Q230 88 406 112L414 192Q230 170 52 228Z', darken(colour, 0.07))
      );
    case 'turban':
      return (
        cloth(
          'M50 320C-20 200 30 10 220-6C400-10 470 130 424 262Q380 190 310 158Q190 220 130 310Z',
          hat,
        ) +
        line(
          'M310 158Q350 110 362 50M40 250Q150 130 336 104M44 160Q150 60 300 36M350 120Q410 150 430 200',
          seam(colour),
          8,
        )
      );
    case 'hijab':
      return (
        cloth(
          'M230 36C380 36 450 150 452 300C454 420 430 500 440 560C470 640 380 730 250 750C100 740 0 660 30 570C60 500 14 420 16 290C18 140 90 36 230 36ZM280 160C190 170 134 240 136 330C138 430 210 500 290 502C370 500 410 430 408 330C406 230 370 156 280 160Z',
          hat,
        ) +
        line(
          'M80 440Q140 570 320 560M70 580Q190 690 390 610M110 230Q170 116 300 116',
          seam(colour),
          8,
        )
      );
  }
}
