import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { describe, inject, test } from 'vitest';
import { loadLikeness } from '@/lib/local-models/likeness/measure-picture';
import { openNetwork, type Network } from '@/lib/local-models/likeness/network';
import { tuneV8 } from '@/lib/server/tune-v8';
import { hasLikenessModel, LIKENESS_WEIGHTS } from '../support/models';
import { listSet, SET_FOLDER, TUNING } from '../support/likeness-pictures/labelled-set';
import { runTrials, summarise } from '../support/likeness-pictures/rates';
import { setTrials, sketchTrials, type Trials } from '../support/likeness-pictures/trials';
import { median, millisecondsOf, report } from './measure';

// The studio's flags decide how soon WebAssembly is optimised.
tuneV8();

const NAMES = SET_FOLDER ? Object.keys(listSet()) : [];
const HELD_OUT = NAMES.filter((name) => !TUNING.includes(name));
const hasTuning = TUNING.every((name) => NAMES.includes(name));

/** A picture is tried against every reference, and the network need see it only once. */
function cached(network: Network): Network {
  const results = new LRUCache<string, Promise<Float32Array>>({ max: 32 });
  return (pixels) => {
    const key = createHash('sha256').update(pixels.rgb).digest('hex') + pixels.width;
    if (!results.has(key)) results.set(key, network(pixels));
    return results.get(key);
  };
}

async function reportRates(group: string, trials: Trials) {
  const results = await runTrials(
    cached(await openNetwork(readFileSync(LIKENESS_WEIGHTS))),
    trials,
  );
  for (const [what, figure] of summarise(results)) report(`${group}: ${what}`, figure);
}

// No database takes part.
describe.runIf(inject('database') === 'embedded' && hasLikenessModel)('likeness', () => {
  test.runIf(HELD_OUT.length > 1)('of the characters that chose nothing', async () => {
    await reportRates('Held out', await setTrials(HELD_OUT, 31));
  });

  test.runIf(hasTuning)('of the characters that chose the thresholds', async () => {
    await reportRates('Tuning', await setTrials(TUNING, 11));
  });

  test('of new people whom sketch draws', async () => {
    await reportRates('Sketch', await sketchTrials(8, 22));
  });

  test('takes a second for a frame', async () => {
    const measure = await loadLikeness(readFileSync(LIKENESS_WEIGHTS));
    const { references, trials } = await sketchTrials(3, 23);
    for (const kind of ['busy', 'two']) {
      const times = [];
      for (const { picture, shown } of trials.filter((trial) => trial.kind === kind).slice(0, 5)) {
        const cast = shown.map((key) => ({ key, bytes: references[key] }));
        // The first time also studies the references.
        await measure(picture, cast);
        times.push(await millisecondsOf(() => measure(picture, cast)));
      }
      const what = `A frame of ${kind === 'two' ? 'two' : 'one'}`;
      report(what, `${median(times).toFixed(0)} ms, target 1000 ms`, median(times) <= 1000);
    }
  });
});
