import { z } from 'zod';
import { budgetSchema, limitFields } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  idSchema,
  nameSchema,
  pageInput,
  pageOutput,
  scopeSchema,
  timeSchema,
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

export const listApiKeysContract = defineContract({
  name: 'list_api_keys',
  title: 'List API keys',
  description:
    "Lists a workspace's keys and OAuth connections that have not been revoked, newest first, with their spend and without their secrets. A member who is no owner sees only their own.",
  scope: 'admin',
  orRole: 'viewer',
  input: z.strictObject({
    workspaceId: workspaceIdField,
    ...pageInput,
  }),
  output: z.object({
    keys: z.array(
      z.object({
        keyId: z.string(),
        name: z.string(),
        scopes: z.array(scopeSchema),
        userId: z.string(),
        madeBy: z.string(),
        seriesId: z.string().optional(),
        seriesName: z.string().optional(),
        lastFour: z
          .string()
          .describe("The key's last characters, to recognise it by. Empty for a connection."),
        redirectUri: z
          .string()
          .optional()
          .describe('Of a connection only: where its access was sent.'),
        spentCredits: z.int().describe('In all, less refunds.'),
        recentCalls: z
          .array(
            z.object({
              entryId: z.string(),
              createdAt: timeSchema,
              operation: z.string(),
              errorCode: z.string().optional(),
              context: z.string().optional().describe("The caller's own words."),
            }),
          )
          .describe('The last five, newest first.'),
        budgets: z.array(budgetSchema).describe("The key's own, with their use."),
        createdAt: timeSchema,
        lastUsedAt: timeSchema.optional(),
      }),
    ),
    ...pageOutput,
  }),
});

export const revokeApiKeyContract = defineContract({
  name: 'revoke_api_key',
  title: 'Revoke an API key',
  description:
    'Stops a key or an OAuth connection at once, cancels its queued jobs and returns their credits. Safe to repeat. A member revokes their own keys, and an owner any in the workspace that has no admin scope.',
  scope: 'admin',
  orRole: 'viewer',
  input: z.strictObject({ keyId: idSchema }),
  output: z.object({ keyId: z.string(), cancelledJobs: z.int() }),
});
