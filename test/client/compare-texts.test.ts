import { expect, test } from 'vitest';
import { compareTexts } from '@/lib/client/compare-texts';

const marked = (before, after) =>
  compareTexts(before, after)
    .map(({ same, removed, added }) => same + (removed || added ? `{${removed}|${added}}` : ''))
    .join('');

test('marks each changed phrase, shortens what stayed, and gives up on a rewrite', () => {
  expect(marked('A short black bob, red coat.', 'A long grey bob, blue coat.')).toBe(
    'A {short black|long grey} bob, {red|blue} coat.',
  );
  expect(marked('', 'New')).toBe('{|New}');
  expect(marked(`${'so '.repeat(99)}tall`, `${'so '.repeat(99)}small`)).toMatch(
    /^.{45} \[…\] .{45}\{tall\|small\}$/,
  );
  const [one, other] = ['a ', 'b '].map((word) => word.repeat(400));
  expect(marked(one, other)).toBe(`{${one}|${other}}`);
});
