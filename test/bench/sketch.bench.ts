import { inject, test } from 'vitest';
import { MAX_PROMPT_LENGTH } from '@/lib/rules/limits';
import { drawSketch } from '@/lib/sketch/draw-sketch';
import { inTurns, millisecondsOf, reportRatio } from './measure';

const drawing = (prompt: string) => () =>
  millisecondsOf(() => drawSketch({ prompt, width: 1024, height: 1024, seed: 1, references: [] }));

// A pattern that backtracks would take seconds on one of these. No database takes part.
test
  .runIf(inject('database') === 'embedded')
  .each(['a', ' ', '9', 'red ', 'hair is ', 'no, ', '\n'])(
  'the longest prompt of %j, against a short one',
  async (piece) => {
    const longest = piece.repeat(MAX_PROMPT_LENGTH / piece.length);
    const times = await inTurns(3, drawing(longest), drawing('Character: A woman in a red coat'));
    reportRatio(`A sketch of the longest ${JSON.stringify(piece)}`, times, 5);
  },
);
