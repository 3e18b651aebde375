import type { Database } from '@/lib/platform/database/connection';
import type { Installation } from '@/prisma/client/client';

/** Waiting alerts follow a webhook to its new address, and are dropped across a time without one. */
export function changeWebhook(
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
