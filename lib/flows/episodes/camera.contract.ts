/** From the farthest to the nearest. A shot's camera is free text that may start with one. */
export const SHOT_SIZES = [
  'Extreme wide',
  'Wide',
  'Full',
  'Medium',
  'Over the shoulder',
  'Medium close-up',
  'Close-up',
  'Extreme close-up',
  'Insert',
] as const;
export type ShotSize = (typeof SHOT_SIZES)[number];

/** The longer names come first, since they hold the shorter. */
const SPELLINGS: [ShotSize, RegExp][] = [
  ['Extreme close-up', /\b(extreme close|[ex]cu\b)/i],
  ['Medium close-up', /\b(medium close|mcu\b)/i],
  ['Extreme wide', /\b(extreme (wide|long)|establishing|aerial|e[wl]s\b)/i],
  ['Over the shoulder', /\b(over[ -](the[ -])?shoulder|ots\b)/i],
  ['Insert', /\b(insert|detail)\b/i],
  ['Close-up', /\b(close|cu\b)/i],
  ['Medium', /\b(medium|mid|two[ -]shot|ms)\b/i],
  ['Full', /\b(full|fs)\b/i],
  ['Wide', /\b(wide|long|[wl]s)\b/i],
];

export function shotSizeOf(camera: string): ShotSize | undefined {
  const [first = ''] = camera.split(/[,;]/);
  const sizeIn = (text: string): ShotSize | undefined =>
    SPELLINGS.find(([, spelling]) => spelling.test(text))?.[0];
  return sizeIn(first) ?? sizeIn(camera);
}
