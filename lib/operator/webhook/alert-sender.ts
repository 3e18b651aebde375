import { logError } from '@/lib/platform/log';
import type { Platform } from '@/lib/platform/platform';
import type { BudgetAlert } from '@/prisma/client/client';
import { postMessage, readWebhook } from './webhook';

const SWEEP_EVERY_MS = 5000;
/**
 * Longer than an attempt can take, so the wait doubles as its lease. Each wait is four times the
 * last.
 */
const FIRST_WAIT_SECONDS = 30;
/** The attempts span about eleven hours. */
const MAX_ATTEMPTS = 7;

type Claimed = BudgetAlert & { workspaceId: string; workspaceName: string };

/** Takes the oldest due alert and books its next attempt, so that no other process sends it now. */
async function claimAlert({ db }: Platform): Promise<Claimed | undefined> {
  const [alert] = await db.$queryRaw<Claimed[]>`
    WITH due AS MATERIALIZED (
      SELECT id FROM "BudgetAlert"
      WHERE "sendAt" <= statement_timestamp()
        AND EXISTS (SELECT FROM "Installation" WHERE "webhookUrl" IS NOT NULL)
      ORDER BY "sendAt", percent LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE "BudgetAlert" a SET attempts = a.attempts + 1,
      "sendAt" = clock_timestamp() + ${FIRST_WAIT_SECONDS}::int * 4 ^ a.attempts * interval '1 second'
    FROM due, "BudgetPeriod" p JOIN "Budget" b ON b.id = p."budgetId" JOIN "Workspace" w ON w.id = b."workspaceId"
    WHERE a.id = due.id AND p.id = a."periodId"
    RETURNING a.*, w.id AS "workspaceId", w.name AS "workspaceName"`;
  return alert;
}

async function deliver(platform: Platform, alert: Claimed): Promise<void> {
  const { id, createdAt, percent, workspaceId, workspaceName, budget, attempts } = alert;
  const webhook = await readWebhook(platform);
  if (!webhook) return;
  const problem = await postMessage(webhook, {
    id,
    type: 'budget.warning',
    timestamp: createdAt,
    data: { percent, workspaceId, workspaceName, budget },
  });
  await platform.db.budgetAlert.update({
    where: { id },
    data: problem
      ? { lastError: problem, ...(attempts >= MAX_ATTEMPTS && { sendAt: null }) }
      : { lastError: null, sendAt: null, deliveredAt: new Date() },
  });
}

/** Posts budget warnings to the webhook. Their rows hold all the state that matters. */
export class AlertSender {
  #timer: NodeJS.Timeout | undefined;
  #sending: Promise<void> | undefined;
  #stopped = false;

  constructor(private readonly platform: Platform) {}

  start(): void {
    this.#timer = setInterval(() => void this.sweep(), SWEEP_EVERY_MS);
  }

  /** Resolves when no alert is due. */
  sweep(): Promise<void> {
    return (this.#sending ??= this.#sendDue()
      .catch((error: unknown) => logError('Sending budget warnings failed', error))
      .finally(() => (this.#sending = undefined)));
  }

  /** Lets a post that is under way finish, or it would be repeated after the restart. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    await this.#sending;
  }

  async #sendDue(): Promise<void> {
    while (!this.#stopped) {
      const alert = await claimAlert(this.platform);
      if (!alert) return;
      await deliver(this.platform, alert);
    }
  }
}
