import { logError } from '@/lib/platform/log';
import { pixelSize } from './pixel-size';
import type { Provider } from './provider';
import { rejected } from './rejections';
import { seedOf } from './seed';

/** Draws by rules in this process, so nobody bills for it and its outcome is never in doubt. */
export const sketchProvider: Provider = {
  async submit(request) {
    const { prompt, references, mask } = request;
    try {
      // Its artwork and React's renderer stay out of a studio that draws no sketch.
      const { drawSketch } = await import('@/lib/sketch/draw-sketch');
      const bytes = await drawSketch({
        prompt,
        references,
        mask: mask?.bytes,
        seed: seedOf(request),
        ...pixelSize(request),
      });
      return { kind: 'completed', bytes, costUsd: 0 };
    } catch (error) {
      logError('A sketch could not be drawn', error);
      return rejected('sketch_failed', 'The sketch could not be drawn.');
    }
  },
  lookUp: async () =>
    rejected('sketch_failed', 'The studio stopped while it was drawing this sketch.'),
};
