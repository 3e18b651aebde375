import { expect, it } from 'vitest';
import { localPath } from '@/lib/client/paths';

it('returns to a screen of the studio after signing in', () => {
  const path = '/series/flow_a/cast/chr_b?outfit=spacesuit';
  expect(localPath(path)).toBe(path);
});

it.each([
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  'https://example.com',
  ['/credits'],
  undefined,
])('goes home instead of to %j', (next) => expect(localPath(next)).toBe('/'));
