import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { announceProviders } from '@/lib/providers/announce-providers';
import { pauseByHand } from '@/lib/providers/pauses';
import { pauseProviderContract } from './pause-provider.contract';

export const pauseProvider = defineOperation(
  pauseProviderContract,
  async ({ db, events }: Platform, _call, { provider, reason }) => {
    await pauseByHand(db, provider, reason);
    await announceProviders({ db, events });
    return {};
  },
);
