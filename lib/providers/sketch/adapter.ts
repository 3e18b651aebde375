import { logError } from '@/lib/platform/log';
import { pixelSize } from '../pixel-size';
import type { Provider, Rejected } from '../provider';
import { seedOf } from '../seed';
import { drawSketch } from './draw-sketch';

function failure(reason: string): Rejected {
  return { kind: 'rejected', code: 'sketch_failed', reason, mayBeBilled: false };
}

/** Draws by rules in this process, so nobody bills for it and its outcome is never in doubt. */
export const sketchProvider: Provider = {
  async submit(request) {
    const { prompt, references, mask } = request;
    try {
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
      return failure('The sketch could not be drawn.');
    }
  },
  lookUp: async () => failure('The studio stopped while it was drawing this sketch.'),
};
