import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  cameraSetupOf,
  SHOT_ANGLES,
  SHOT_FRAMINGS,
  SHOT_SIZES,
  withCameraSetup,
} from '@/lib/rules/episodes/camera';

it.each([
  ['MCU, slightly low, handheld', { size: 'Medium close-up', angle: 'Low angle' }],
  ['Medium two-shot', { size: 'Medium', framing: 'Two-shot' }],
  ['Medium, point of view', { size: 'Medium', framing: 'Point of view' }],
  ['OVER MARA’S SHOULDER', { framing: 'Over the shoulder' }],
  ['Extreme long shot / bird’s-eye view', { size: 'Extreme wide', angle: 'Overhead' }],
  ['Medium wide, Dutch tilt', { size: 'Full', angle: 'Dutch angle' }],
  ['特写，仰拍', { size: 'Close-up', angle: 'Low angle' }],
  ['Крупный план', { size: 'Close-up' }],
  ['Wide-angle lens, low light, full moon, overhead lamp, long take, 500 ms', {}],
  ['Push in to medium close-up', {}],
])('reads "%s"', (camera, setup) => {
  expect(cameraSetupOf(camera)).toEqual(setup);
});

it.each([
  ['', { angle: 'Low angle', size: 'Medium', framing: 'Two-shot' }, 'Medium, two-shot, low angle'],
  ['Wide shot on the harbour, 35mm', { size: 'Close-up' }, 'Close-up on the harbour, 35mm'],
  ['CU Mara', { size: 'Wide' }, 'Wide, Mara'],
  ['CU, handheld', { size: 'Close-up' }, 'CU, handheld'],
  ['Low angle, handheld', { size: 'Wide' }, 'Wide, low angle, handheld'],
  ['Wide, handheld', { angle: 'Overhead' }, 'Wide, overhead, handheld'],
  ['Wide, push in to close-up', { size: 'Medium' }, 'Medium, push in to close-up'],
  ['Medium, Mara’s POV', { framing: 'Two-shot' }, 'Medium, two-shot'],
  ['Medium two-shot, slow pan', { framing: null }, 'Medium, slow pan'],
  ['Wide (high angle), 35mm', { angle: null }, 'Wide, 35mm'],
  ['Wide', { size: null }, ''],
])('changes "%s" by %j', (camera, change, changed) => {
  expect(withCameraSetup(camera, change)).toBe(changed);
});

it('reads back what was chosen, and keeps the other parts and the typed words', () => {
  const typed = ['handheld', '35mm', 'slow pan left', 'wide-angle lens', '手持'];
  const terms = ['ECU', 'long shot', 'Mid', 'ots', 'POV', '2-shot', 'high', 'canted', '中景'];
  const choices = Object.entries({
    size: SHOT_SIZES,
    framing: SHOT_FRAMINGS,
    angle: SHOT_ANGLES,
  }).flatMap(([part, all]) => [...all, null].map((term) => ({ [part]: term })));
  fc.assert(
    fc.property(
      fc.shuffledSubarray([...typed, ...terms], { maxLength: 5 }),
      fc.constantFrom(', ', ' / ', '; ', ' - '),
      fc.array(fc.constantFrom(...choices), { maxLength: 4 }),
      (clauses, separator, changes) => {
        let camera = clauses.join(separator);
        for (const change of changes) {
          const [[part, term]] = Object.entries(change);
          const expected = { ...cameraSetupOf(camera), [part]: term ?? undefined };
          camera = withCameraSetup(camera, change);
          expect(cameraSetupOf(camera)).toEqual(expected);
        }
        for (const words of typed) expect(camera.includes(words)).toBe(clauses.includes(words));
      },
    ),
    { seed: 18, numRuns: 500 },
  );
});
