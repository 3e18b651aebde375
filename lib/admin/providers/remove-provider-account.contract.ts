import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { providerSchema } from '@/lib/providers/model.contract';

export const removeProviderAccountContract = defineContract({
  name: 'remove_provider_account',
  title: "Remove a provider's account",
  description:
    "Deletes a stored key and address. The provider's settings apply again; without any, its queued jobs fail uncharged.",
  scope: 'admin',
  input: z.strictObject({ provider: providerSchema }),
  output: z.object({ wasStored: z.boolean() }),
});
