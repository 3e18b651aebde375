import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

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
