import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { pageInput, pageOutput } from '@/lib/platform/fields.contract';
import { batchSchema, batchWaitField, threadFields } from './run-image-batch.contract';

export const getImageBatchContract = defineContract({
  name: 'get_image_batch',
  title: 'Read a batch',
  description:
    'Waits for the tasks of a thread that run_image_batch or submit_image_batch started, and verifies each stored file. Free. Call it after a time-out or a restart, then follow note and next_tool.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({ ...threadFields, waitSeconds: batchWaitField, ...pageInput }),
  output: batchSchema.extend(pageOutput),
});
