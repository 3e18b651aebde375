import { expect, test } from 'vitest';
import { TOOLS } from '@/lib/mcp/tools';

test('names, descriptions and input schemas stay within 60 KB', () => {
  const listed = TOOLS.map(({ tool: { name, description, inputSchema } }) => ({
    name,
    description,
    inputSchema,
  }));
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThanOrEqual(60_000);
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
