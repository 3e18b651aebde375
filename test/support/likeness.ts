import { expect } from 'vitest';
import { MODELS_DIR } from './models';
import { startStudio } from './studio';

export { hasLikenessModel, LIKENESS_WEIGHTS } from './models';

/** Gives any studio the real model. Guard the test with `skipIf(!hasLikenessModel)`. */
export const LIKENESS_ENV = { FLOW_STUDIO_MODELS_DIR: MODELS_DIR };

export function startStudioWithLikeness(env = {}, options = {}) {
  return startStudio({ ...LIKENESS_ENV, ...env }, options);
}

/** The candidates of `list_candidates`, once none of them awaits its score. */
export async function listMeasured(client, input) {
  let list;
  const measuring = async () => (list = await client.call('list_candidates', input)).measuring;
  await expect.poll(measuring, { timeout: 100_000, interval: 100 }).toBeUndefined();
  return list.candidates;
}
