import type { PictureSubmission } from './provider';

export function pixelSize({ model, aspectRatio }: PictureSubmission): {
  width: number;
  height: number;
} {
  const [width, height] = model.sizes[aspectRatio]?.split('x').map(Number) ?? [];
  if (!width || !height) throw new Error(`${model.id} has no size for ${aspectRatio}.`);
  return { width, height };
}
