import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { testWebhookContract } from './test-webhook.contract';
import { postMessage, readWebhook } from './webhook';

export const testWebhook = defineOperation(testWebhookContract, async (platform: Platform) => {
  const webhook = await readWebhook(platform);
  const message = { id: newId('alert'), type: 'webhook.test', timestamp: new Date(), data: {} };
  const problem = webhook ? await postMessage(webhook, message) : 'No webhook is set.';
  return { ok: !problem, problem };
});
