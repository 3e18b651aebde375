import { defineOperation } from '@/lib/platform/define-operation';
import type { ProviderServices } from '@/lib/providers/catalog';
import { testProviderContract } from './test-provider.contract';

export const testProvider = defineOperation(
  testProviderContract,
  async ({ db, providers }: ProviderServices, _call, { provider }) => {
    const adapter = (await providers.read(db))[provider];
    const problem = adapter ? await adapter.check?.() : 'This provider is not set up.';
    return { ok: !problem, problem };
  },
);
