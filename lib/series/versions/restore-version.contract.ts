import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, requestIdSchema } from '@/lib/platform/fields.contract';
import { approvalWarningsSchema } from '../approvals/approvals.contract';
import { placeSchema } from './list-versions.contract';

export const leftSchema = z.object({
  ...placeSchema.shape,
  field: z.string().optional(),
  reason: z
    .enum(['changed', 'removed', 'locked', 'name_taken', 'deleted', 'used'])
    .describe('What happened since. deleted: a person deleted its picture.'),
});
export type LeftEdit = z.infer<typeof leftSchema>;
export type LeftReason = LeftEdit['reason'];

export const restoreVersionContract = defineContract({
  name: 'restore_version',
  title: 'Restore a version, or undo a change set',
  description:
    'Puts a series (without its episodes) or one episode back as it was at a version, or undoes one save or a whole change set (every save of a conversation) and keeps all later edits. Free. It makes a new version, and refunds nothing. Take the version or changeSetId from list_versions. After a time-out, repeat it with the same requestId.',
  scope: 'write',
  mcp: { readOnly: false, destructive: true, idempotent: false, openWorld: false },
  input: z.strictObject({
    flowId: idSchema.describe('From list_flows.'),
    episodeId: idSchema.optional().describe('From get_flow: restores only this episode.'),
    version: z.int32().min(1).optional().describe('The version to go back to.'),
    changeSetId: idSchema.optional().describe('The change set to undo.'),
    undoVersion: z
      .int32()
      .min(1)
      .optional()
      .describe('Undoes only the save that made this version.'),
    onlyId: idSchema
      .optional()
      .describe('From list_versions: undoes only what was done to this entry, scene or shot.'),
    baseVersion: z
      .int32()
      .min(1)
      .optional()
      .describe(
        'The newest version that you have seen. If there is a newer one: version_conflict.',
      ),
    requestId: requestIdSchema.optional().describe('The same id never restores twice.'),
  }),
  output: z.object({
    flowId: z.string(),
    episodeId: z.string().optional(),
    version: z.int().describe('The new version.'),
    changed: z.boolean().describe('False when there was nothing to do.'),
    left: z.array(leftSchema).describe('What was left as it is, and why.'),
    warnings: approvalWarningsSchema,
  }),
});
