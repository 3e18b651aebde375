import { defineOperation } from '@/lib/platform/define-operation';
import { accountsInSettings, readStoredAccounts } from '@/lib/providers/accounts';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import { providerSchema, type ProviderName } from '@/lib/providers/catalog/model.contract';
import { withoutCredentials } from '@/lib/providers/http/credentials';
import { readPauses } from '@/lib/providers/pauses';
import { accountDigestOf } from './accounts';
import { listProvidersContract } from './list-providers.contract';

type Source = 'built_in' | 'studio' | 'settings' | 'none';

function sourceOf(provider: ProviderName, isStored: boolean, inSettings: boolean): Source {
  if (provider === 'sketch') return 'built_in';
  if (isStored) return 'studio';
  return inSettings ? 'settings' : 'none';
}

export const listProviders = defineOperation(
  listProvidersContract,
  async ({ db, secret, settings, providers }: ProviderServices) => {
    const stored = await readStoredAccounts(db, secret);
    const pauses = await readPauses(db);
    const limits = await db.providerLimit.findMany();
    const tests = await db.providerTest.findMany();
    const maxConcurrency = settings.FLOW_STUDIO_CONCURRENCY;
    return {
      providers: providerSchema.options.map((provider) => {
        const { key, baseUrl, savedAt, unreadable } =
          stored[provider] ?? accountsInSettings(settings)[provider];
        const inSettings = provider in providers.fromSettings;
        const limit = limits.find((one) => one.provider === provider);
        const digest = accountDigestOf(secret, { key, baseUrl });
        const test = tests.find((one) => one.provider === provider && one.accountDigest === digest);
        return {
          provider,
          source: sourceOf(provider, provider in stored, inSettings),
          baseUrl: baseUrl && withoutCredentials(baseUrl),
          hasKey: Boolean(key),
          keyUnreadable: Boolean(unreadable),
          inSettings,
          savedAt: savedAt?.toISOString(),
          lastTest: test && { at: test.testedAt.toISOString(), problem: test.problem ?? undefined },
          pause: pauses.find((pause) => pause.provider === provider),
          concurrency: Math.min(limit?.concurrency ?? Infinity, maxConcurrency),
          maxConcurrency,
        };
      }),
    };
  },
);
