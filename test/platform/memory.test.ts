import { expect, test } from 'vitest';
import { discard } from '@/lib/platform/memory';

test('empties a large buffer, and never the memory that small ones share', () => {
  const [large, small, neighbour] = [Buffer.alloc(1e5), Buffer.from('a'), Buffer.from('b')];
  discard(large);
  discard(small);
  expect([large.length, String(neighbour)]).toEqual([0, 'b']);
});
