import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { flowSchema } from './flow.contract';

const input = z.strictObject({ flowId: idSchema.describe('From list_flows.') });

export const archiveFlowContract = defineContract({
  name: 'archive_flow',
  title: 'Archive a series',
  description:
    'Takes a series out of the list and makes it read-only: nothing can be saved or bought for it. Open jobs still finish, and nothing is deleted. Free, and safe to repeat.',
  scope: 'write',
  input,
  output: flowSchema,
});

export const restoreFlowContract = defineContract({
  name: 'restore_flow',
  title: 'Restore an archived series',
  description: 'Brings a series back from the archive. Free, and safe to repeat.',
  scope: 'write',
  input,
  output: flowSchema,
});
