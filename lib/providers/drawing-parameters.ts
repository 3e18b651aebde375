import { sha256 } from '@/lib/platform/ids';
import type { PictureSubmission, Submission } from './provider';

export function pixelSize({ model, aspectRatio }: PictureSubmission): {
  width: number;
  height: number;
} {
  const [width, height] = model.sizes[aspectRatio]?.split('x').map(Number) ?? [];
  if (!width || !height) throw new Error(`${model.id} has no size for ${aspectRatio}.`);
  return { width, height };
}

/** Different for each attempt and the same after a restart, so it also identifies a lost request. */
export function seedOf({ attemptId }: Submission): number {
  return Number.parseInt(sha256(attemptId).slice(0, 8), 16) >>> 1;
}
