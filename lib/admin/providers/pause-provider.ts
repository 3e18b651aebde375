import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { pauseByHand } from '@/lib/providers/pauses';
import { pauseProviderContract } from './pause-provider.contract';

export const pauseProvider = defineOperation(
  pauseProviderContract,
  async ({ db }: Platform, _call, { provider, reason }) => {
    await pauseByHand(db, provider, reason);
    return {};
  },
);
