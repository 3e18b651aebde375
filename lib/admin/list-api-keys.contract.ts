import { z } from 'zod';
import { budgetSchema } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  idSchema,
  pageInput,
  pageOutput,
  scopeSchema,
  timeSchema,
} from '@/lib/platform/fields.contract';

export const listApiKeysContract = defineContract({
  name: 'list_api_keys',
  title: 'List API keys',
  description:
    "Lists a workspace's keys and OAuth connections that have not been revoked, newest first, with their spend and without their secrets. A member who is no owner sees only their own.",
  scope: 'admin',
  orRole: 'viewer',
  input: z.strictObject({
    workspaceId: idSchema.optional().describe("Default: the caller's."),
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
