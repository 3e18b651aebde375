import { z } from 'zod';
import { timeSchema } from '@/lib/platform/fields.contract';

export const withdrawnAtSchema = timeSchema
  .optional()
  .describe('Set on an approval that was withdrawn, whose approves is then false.');

export const approvalWarningsSchema = z
  .array(z.string())
  .optional()
  .describe("Where this went against a client's approval. Tell your user.");
