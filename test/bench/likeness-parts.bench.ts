import { readFileSync, writeFileSync } from 'node:fs';
import { inject, test } from 'vitest';
import { openNetwork } from '@/lib/local-models/likeness/network';
import { collectExamples, fitParts } from '../support/likeness-pictures/fit-parts';
import { SET_FOLDER } from '../support/likeness-pictures/labelled-set';
import { LIKENESS_WEIGHTS } from '../support/models';
import { report } from './measure';

// This rewrites a source file, so it runs only when asked. Raise LIKENESS_VERSION afterwards.
test.runIf(inject('database') === 'embedded' && SET_FOLDER && process.env.FIT_LIKENESS_PARTS)(
  'fits the classifier that tells the parts of a figure from the background',
  async () => {
    const examples = await collectExamples(await openNetwork(readFileSync(LIKENESS_WEIGHTS)), 240);
    const file = 'lib/local-models/likeness/part-weights.json';
    writeFileSync(file, `${JSON.stringify(fitParts(examples))}\n`);
    report('Fitted to', `${examples.length} patches`);
  },
);
