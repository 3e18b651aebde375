import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { providerSchema } from '@/lib/providers/model.contract';

export const testProviderContract = defineContract({
  name: 'test_provider',
  title: 'Test a provider',
  description:
    'Checks the key and the address in use with one request that costs nothing, within ten seconds. It cannot tell whether the account has credit.',
  scope: 'admin',
  input: z.strictObject({ provider: providerSchema }),
  output: z.object({ ok: z.boolean(), problem: z.string().optional() }),
});
