import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, requestIdSchema } from '@/lib/platform/fields.contract';
import { MAX_SAVES_IN_AN_UNDO } from '@/lib/rules/limits';
import { approvalWarningsSchema } from '../approvals/approvals.contract';
import { leftSchema } from './restore-version.contract';

export const undoSavesContract = defineContract({
  name: 'undo_saves',
  title: 'Undo saves by their requestIds',
  description:
    'Takes back what some calls did to a series and its episodes, all or none, and keeps all later edits. Free. An episode that they created is deleted, unless it has been changed since. A call that was refused or changed nothing is skipped. To redo, undo this call in turn. After a time-out, repeat it with the same requestId.',
  scope: 'write',
  input: z.strictObject({
    flowId: idSchema.describe('From list_flows.'),
    saves: z
      .array(requestIdSchema)
      .min(1)
      .max(MAX_SAVES_IN_AN_UNDO)
      .describe('The requestIds of saves, imports, reviews, restores or undos.'),
    requestId: requestIdSchema.optional().describe('The same id again undoes nothing twice.'),
  }),
  output: z.object({
    changed: z.boolean().describe('False when there was nothing to do.'),
    left: z.array(leftSchema).describe('What was left as it is, and why. Empty in a repeat.'),
    warnings: approvalWarningsSchema,
  }),
});
