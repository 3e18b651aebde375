import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { hasLikenessModel, LIKENESS_ENV, listMeasured } from '../support/likeness';
import { startStudio } from '../support/studio';
import { inTurns, millisecondsOf, reportRatio } from './measure';

/** Times the second of two pictures in a row, which arrives while the first is being measured. */
async function deliveryTimer(env) {
  const { admin, stop } = await startStudio(env);
  onTestFinished(stop);
  const seriesId = await admin.newSeries();
  const draw = (model = 'gpt-image-2.6-flare') =>
    admin.call('create_character_reference', { seriesId, name: 'Mara', model });
  const decisions = [{ uri: (await draw('sketch')).referenceUri, action: 'keep' }];
  await admin.call('review_candidates', { seriesId, decisions });
  return async () => {
    await draw();
    const milliseconds = await millisecondsOf(draw);
    await listMeasured(admin, { seriesId });
    return milliseconds;
  };
}

test.runIf(hasLikenessModel)('measuring does not delay a delivery', async () => {
  const provider = fork(join(import.meta.dirname, 'provider.js'), { execArgv: [] });
  onTestFinished(() => void provider.kill());
  const [{ url }] = await once(provider, 'message');
  const env = { OPENAI_API_KEY: 'bench', OPENAI_BASE_URL: url };
  const ours = await deliveryTimer({ ...env, ...LIKENESS_ENV });
  reportRatio('A delivery while measuring', await inTurns(7, ours, await deliveryTimer(env)), 1.1);
});
