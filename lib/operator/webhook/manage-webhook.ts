import { budgetSchema } from '@/lib/credits/budget.contract';
import type { Database } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import type { Installation } from '@/prisma/client/client';
import {
  getWebhookContract,
  removeWebhookContract,
  setWebhookContract,
  testWebhookContract,
} from './manage-webhook.contract';
import { newSigningSecret, postMessage, readWebhook } from './webhook';

const LATEST_DELIVERIES = 10;

/**
 * Pending alerts go to a changed address, and are dropped when the webhook is removed or first set.
 */
function changeWebhook(
  db: Database,
  data: Pick<Installation, 'webhookUrl' | 'webhookSecret'>,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const before = await tx.installation.findFirstOrThrow();
    await tx.installation.updateMany({ data });
    if (!before.webhookUrl || !data.webhookUrl)
      await tx.budgetAlert.updateMany({ where: { sendAt: { not: null } }, data: { sendAt: null } });
  });
}

export const getWebhook = defineOperation(getWebhookContract, async (platform: Platform) => {
  const webhook = await readWebhook(platform);
  if (!webhook) return { secretUnreadable: false, deliveries: [] };
  const alerts = await platform.db.budgetAlert.findMany({
    where: { OR: [{ attempts: { gt: 0 } }, { sendAt: { not: null } }] },
    orderBy: [{ createdAt: 'desc' }, { percent: 'desc' }],
    take: LATEST_DELIVERIES,
  });
  return {
    url: webhook.url,
    secretUnreadable: !webhook.signingSecret,
    deliveries: alerts.map((alert) => ({
      alertId: alert.id,
      percent: alert.percent,
      budget: budgetSchema.parse(alert.budget),
      createdAt: alert.createdAt.toISOString(),
      attempts: alert.attempts,
      deliveredAt: alert.deliveredAt?.toISOString(),
      nextAttemptAt: alert.sendAt?.toISOString(),
      lastError: alert.lastError ?? undefined,
    })),
  };
});

export const setWebhook = defineOperation(
  setWebhookContract,
  async ({ db, secret }: Platform, _call, { url }) => {
    const { signingSecret, encrypted } = newSigningSecret(secret);
    await changeWebhook(db, { webhookUrl: url, webhookSecret: encrypted });
    return { signingSecret };
  },
);

export const removeWebhook = defineOperation(removeWebhookContract, async ({ db }: Platform) => {
  await changeWebhook(db, { webhookUrl: null, webhookSecret: null });
  return {};
});

export const testWebhook = defineOperation(testWebhookContract, async (platform: Platform) => {
  const webhook = await readWebhook(platform);
  const message = { id: newId('alert'), type: 'webhook.test', timestamp: new Date(), data: {} };
  const problem = webhook ? await postMessage(webhook, message) : 'No webhook is set.';
  return { ok: !problem, problem };
});
