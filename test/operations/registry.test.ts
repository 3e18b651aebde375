import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { TOOLS } from '@/lib/mcp/tools';
import { registry } from '@/lib/operations/registry';
import { renderReference } from './render-reference';

test('names are unique', () => {
  expect(new Set(registry.map(({ contract }) => contract.name)).size).toBe(registry.length);
});

test.each(TOOLS.map(({ tool, operation }) => [tool.name, tool, operation.contract]))(
  '%s suits every client',
  (name, tool, contract) => {
    expect(name).toMatch(/^[a-z_]{1,40}$/);
    expect(tool.description.length).toBeLessThan(2048);
    expect(tool.description).toMatch(/\bfree\b|\bcosts?\b/i);
    expect(tool.annotations.readOnlyHint).toBe(contract.scope === 'read');
    for (const schema of [tool.inputSchema, tool.outputSchema]) {
      expect(schema.type).toBe('object');
      expect(JSON.stringify(schema)).not.toMatch(/"(\$ref|\$schema|oneOf|anyOf|allOf)"/);
    }
    expect(JSON.stringify(tool.outputSchema)).not.toContain('"additionalProperties":false');
  },
);

test('docs/operations.md is what the registry says; `npm run docs` rewrites it', async () => {
  const filepath = 'docs/operations.md';
  const page = await format(renderReference(), {
    ...(await resolveConfig(filepath)),
    filepath,
    plugins: [],
  });
  await expect(page).toMatchFileSnapshot(`../../${filepath}`);
});
