import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { registry } from '@/lib/operations/registry';
import { renderReference } from './render-reference';

test('names are unique', () => {
  expect(new Set(registry.map(({ contract }) => contract.name)).size).toBe(registry.length);
});

test('docs/operations.md is what the registry says; `npm run docs` rewrites it', async () => {
  const filepath = 'docs/operations.md';
  const page = await format(renderReference(), {
    ...(await resolveConfig(filepath)),
    filepath,
    plugins: [],
  });
  await expect(page).toMatchFileSnapshot(`../../${filepath}`);
});
