import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { changeWebhook } from './change-webhook';
import { setWebhookContract } from './set-webhook.contract';
import { newSigningSecret } from './webhook';

export const setWebhook = defineOperation(
  setWebhookContract,
  async ({ db, secret }: Platform, _call, { url }) => {
    const { signingSecret, encrypted } = newSigningSecret(secret);
    await changeWebhook(db, { webhookUrl: url, webhookSecret: encrypted });
    return { signingSecret };
  },
);
