import { Semaphore } from 'async-mutex';
import { logError } from '@/lib/platform/log';
import { pixelSize, seedOf } from './drawing-parameters';
import { fittingPictures } from './fit-pictures';
import type { Connect, DrawRequest, Outcome } from './provider';
import { rejected } from './rejections';

/** Each holds all of its references in memory. More at once would only share the processor. */
const drawings = new Semaphore(4);

async function draw(request: DrawRequest): Promise<Outcome> {
  // Its artwork and React's renderer stay out of a studio that draws no sketch.
  const { drawSketch } = await import('@/lib/sketch/draw-sketch');
  const references = await Promise.all(
    request.references.map(async (file) => ({ ...file, bytes: await file.read() })),
  );
  const bytes = await drawSketch({
    prompt: request.prompt,
    references,
    mask: await request.mask?.read(),
    seed: seedOf(request),
    ...pixelSize(request),
  });
  return { kind: 'completed', bytes, costUsd: 0 };
}

const picture = fittingPictures({
  submit: (request) =>
    drawings
      .runExclusive(() => draw(request))
      .catch((error: unknown) => {
        logError('A sketch could not be drawn', error);
        return rejected('sketch_failed', 'The sketch could not be drawn.');
      }),
  // It reads its own notes in a reference, which flattening would drop.
  readsAlpha: () => true,
  lookUp: async () =>
    rejected('sketch_failed', 'The studio stopped while it was drawing this sketch.'),
});

/** Draws by rules in this process, so nobody bills for it and its outcome is never in doubt. */
export const connectSketch: Connect = () => ({ adapters: { picture } });
