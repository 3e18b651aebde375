import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { AlertSender } from '@/lib/operator/webhook/alert-sender';
import { startWebhookReceiver, verified } from '../doubles/webhook-receiver';
import { startStudio } from '../support/studio';

let app, receiver, signingSecret;

beforeAll(async () => {
  receiver = await startWebhookReceiver();
  app = await startStudio({}, { dispatch: false });
  await app.admin.call('save_model', { id: 'sketch', priceCredits: 8 });
});
afterAll(async () => {
  await receiver.stop();
  await app.stop();
});
beforeEach(async () => {
  receiver.reset();
  Object.assign(receiver, { messages: [], statuses: [] });
  await app.db.budgetAlert.deleteMany();
  await setWebhook();
});

async function setWebhook() {
  ({ signingSecret } = await app.admin.call('set_webhook', { url: `${receiver.url}/hook` }));
}

/** Takes a new key to exactly 80% of its budget. */
async function raiseAlert() {
  const agent = await app.admin.newWorkspace();
  await app.admin.call('set_budget', { keyId: agent.keyId, period: 'total', limitCredits: 40 });
  for (const prompt of ['A', 'B', 'C', 'D'])
    await agent.call('generate_image', { prompt, requestId: randomUUID(), waitSeconds: 0 });
  return agent;
}

const sweep = () => app.studio.alerts.sweep();
const deliveries = async () => (await app.admin.call('get_webhook')).deliveries;

async function skipWait() {
  const waiting = { sendAt: { not: null } };
  await app.db.budgetAlert.updateMany({ where: waiting, data: { sendAt: new Date(0) } });
  await sweep();
}

test('a test message is signed with a secret that is shown only once', async () => {
  expect(await app.admin.call('test_webhook')).toEqual({ ok: true });
  expect(verified(receiver.messages[0], signingSecret)).toMatchObject({ type: 'webhook.test' });
  const kept = [await app.admin.call('get_webhook'), await app.db.installation.findMany()];
  expect(JSON.stringify(kept)).not.toContain(signingSecret.slice(6));
});

test('a redirect is a failure, and is not followed', async () => {
  receiver.statuses.push(307);
  expect(await app.admin.call('test_webhook')).toEqual({
    ok: false,
    problem: 'The receiver answered HTTP 307.',
  });
  expect(receiver.requests).toHaveLength(1);
});

test('a warning is sent once, however many senders there are', async () => {
  const { workspaceId, keyId } = await raiseAlert();
  await Promise.all([1, 2, 3].map(() => new AlertSender(app.studio).sweep()));
  await skipWait();
  expect(receiver.messages.map((message) => verified(message, signingSecret))).toMatchObject([
    {
      type: 'budget.warning',
      data: { percent: 80, workspaceId, budget: { keyId, usedCredits: 32, limitCredits: 40 } },
    },
  ]);
});

test('after a 500 it waits, and is sent again under the same id', async () => {
  await raiseAlert();
  receiver.statuses.push(500);
  await sweep();
  await sweep();
  const [{ alertId, ...failed }] = await deliveries();
  expect(failed).toMatchObject({ attempts: 1, lastError: 'The receiver answered HTTP 500.' });

  await skipWait();
  expect(receiver.messages.map(({ headers }) => headers['webhook-id'])).toEqual([alertId, alertId]);
  expect(await deliveries()).toMatchObject([{ attempts: 2, deliveredAt: expect.any(String) }]);
});

test('it is given up on after seven attempts', async () => {
  await raiseAlert();
  receiver.statuses.push(...Array(9).fill(500));
  for (let round = 0; round < 9; round++) await skipWait();
  expect(receiver.messages).toHaveLength(7);
  expect((await deliveries())[0]).not.toHaveProperty('nextAttemptAt');
});

test('a warning from a time without a webhook is never sent', async () => {
  await app.admin.call('remove_webhook');
  await raiseAlert();
  await sweep();
  await setWebhook();
  await skipWait();
  expect(receiver.messages).toEqual([]);
  expect(await deliveries()).toEqual([]);
});

test('stopping records the post that is under way, and starts no other', async () => {
  await raiseAlert();
  await raiseAlert();
  const release = receiver.hold();
  const sender = new AlertSender(app.studio);
  void sender.sweep();
  await expect.poll(() => receiver.messages).toHaveLength(1);
  const stopped = sender.stop();
  release();
  await stopped;
  expect(await deliveries()).toMatchObject([{ attempts: 0 }, { deliveredAt: expect.any(String) }]);
});
