import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, nameSchema, scopeSchema } from '@/lib/platform/fields.contract';

export const createApiKeyContract = defineContract({
  name: 'create_api_key',
  title: 'Create an API key',
  description:
    'Creates a key for an agent or a script. It is returned once; only its hash is stored.',
  scope: 'admin',
  input: z.strictObject({
    name: nameSchema.describe('Shown beside the edits that the key makes.'),
    scopes: z.array(scopeSchema).min(1, 'must name at least one scope').max(20),
    workspaceId: idSchema.optional().describe("Default: the caller's."),
  }),
  output: z.object({ keyId: z.string(), key: z.string() }),
});
