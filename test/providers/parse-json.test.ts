import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '@/lib/providers/parse-json';

const long = fc
  .tuple(fc.constantFrom('', '"', '\\', 'é', '\n'), fc.constantFrom('', '"', '\\'))
  .map(([start, end]) => `${start}${'Ab+/'.repeat(17_000)}${end}`);
const short = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('"', '\\', 'a"b', 'ü'));

test('reads whatever JSON.parse does, to the same value', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(short, long), { maxLength: 4 }), (data) => {
      const json = JSON.stringify({ data });
      expect(parseJson(Buffer.from(json))).toEqual(JSON.parse(json));
      expect(() => parseJson(Buffer.from(json.slice(0, -1)))).toThrow(SyntaxError);
    }),
    { seed: 6 },
  );
});
