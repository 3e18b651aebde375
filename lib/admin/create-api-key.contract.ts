import { z } from 'zod';
import { limitFields } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  idSchema,
  nameSchema,
  scopeSchema,
  workspaceIdField,
} from '@/lib/platform/fields.contract';

export const createApiKeyContract = defineContract({
  name: 'create_api_key',
  title: 'Create an API key',
  description:
    "Creates a key for an agent or a script. It is returned once; only its hash is stored. A key can do no more than its maker, and its purchases count against its maker's budgets too.",
  scope: 'admin',
  orRole: 'viewer',
  input: z.strictObject({
    name: nameSchema.describe('Shown beside what the key does.'),
    scopes: z.array(scopeSchema).min(1, 'must name at least one scope').max(20),
    workspaceId: workspaceIdField,
    seriesId: idSchema
      .optional()
      .describe('The key then sees only this series, and always spends against it.'),
    budget: z
      .strictObject(limitFields)
      .optional()
      .describe('A budget that is in force before the first call.'),
  }),
  output: z.object({ keyId: z.string(), key: z.string() }),
});
