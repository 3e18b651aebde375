import type { PictureModel } from '@/lib/providers/catalog/model.contract';

/** Of the model's aspect ratios, the nearest to this width divided by height. */
export function nearestRatio(model: PictureModel, wanted: number): string {
  const distance = (ratio: string): number => {
    const [across = 1, down = 1] = ratio.split(':').map(Number);
    return Math.abs(Math.log(across / down / wanted));
  };
  const ratios = Object.keys(model.sizes);
  return ratios.sort((a, b) => distance(a) - distance(b) || a.localeCompare(b))[0] ?? '1:1';
}
