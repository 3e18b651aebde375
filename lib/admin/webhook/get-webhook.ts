import { budgetSchema } from '@/lib/credits/budget.contract';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { getWebhookContract } from './get-webhook.contract';
import { readWebhook } from './webhook';

const LATEST_DELIVERIES = 10;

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
