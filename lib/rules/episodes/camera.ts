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
