import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { changeWebhook } from './change-webhook';
import { removeWebhookContract } from './remove-webhook.contract';

export const removeWebhook = defineOperation(removeWebhookContract, async ({ db }: Platform) => {
  await changeWebhook(db, { webhookUrl: null, webhookSecret: null });
  return {};
});
