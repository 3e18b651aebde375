import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { breaksBetween, fieldsOf, parse, print, todaysInterface } from './interface';

const RELEASED = join(import.meta.dirname, 'interface.tsv');

test('nothing that was released is gone or narrower; `npm run docs` records what is new', async () => {
  const today = print(todaysInterface());
  // First, so that updating the snapshot cannot accept a break.
  expect(breaksBetween(parse(readFileSync(RELEASED, 'utf8')), parse(today))).toEqual([]);
  await expect(today).toMatchFileSnapshot(RELEASED);
});

const text = z.string().max(10);
const BEFORE = { name: text, kind: z.enum(['a', 'b']).optional() };

test.each([
  ['in', { name: z.string().max(11), more: text.optional() }, 0],
  ['in', { name: z.string().optional(), kind: z.enum(['a', 'b', 'c']).optional() }, 0],
  ['in', { more: z.object({ inner: text }).optional() }, 0],
  ['in', { name: z.string().max(9) }, 1],
  ['in', { name: text.min(1) }, 1],
  ['in', { name: text.regex(/a/) }, 1],
  ['in', { kind: z.enum(['a']).optional() }, 1],
  ['in', { kind: BEFORE.kind.unwrap() }, 1],
  ['in', { more: text }, 1],
  ['out', { more: text, kind: BEFORE.kind.unwrap() }, 0],
  ['out', { name: text.optional() }, 1],
  ['out', { name: z.number() }, 1],
])('a change of what goes %s is judged rightly (%#)', (side, change, breaks) => {
  const rules = side === 'out' ? ['type'] : undefined;
  const described = (shape) =>
    new Map(fieldsOf(z.toJSONSchema(z.object(shape)), `${side} call`, rules));
  expect(breaksBetween(described(BEFORE), described({ ...BEFORE, ...change }))).toHaveLength(
    breaks,
  );
});
