import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { authenticate } from '@/lib/accounts/authenticate';
import { invoke } from '@/lib/operations/invoke';
import { findOperation } from '@/lib/operations/registry';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';
import { startOpenAiDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';

let app, openai, agent, workspaceId;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});
beforeEach(async () => {
  agent = await app.admin.newWorkspace();
  ({ workspaceId } = agent);
});

/** Each picture costs 3. */
const buy = (input = {}, buyer = agent) =>
  buyer.call('generate_image', { prompt: 'A fox', requestId: randomUUID(), ...input });
const setBudget = (limitCredits, target) =>
  app.admin.call('set_budget', { workspaceId, ...target, period: 'total', limitCredits });
const makeViewer = ({ userId }) =>
  app.admin.call('set_member_role', { workspaceId, userId, role: 'viewer' });

describe('a purchase that was authenticated just before', () => {
  async function codeAfter(headers, takeAway) {
    const caller = await authenticate(app.studio, new Request(app.url, { headers }));
    await takeAway();
    const { error } = await invoke(app.studio, {
      operation: findOperation('generate_image'),
      caller,
      door: 'rest',
      input: { prompt: 'A fox' },
      signal: new AbortController().signal,
    });
    return error?.code;
  }

  test('its key was revoked is refused', async () => {
    const revoke = () => app.admin.call('revoke_api_key', { keyId: agent.keyId });
    const headers = { authorization: `Bearer ${agent.key}` };
    expect(await codeAfter(headers, revoke)).toBe('unauthenticated');
  });

  test('its buyer became a viewer is refused', async () => {
    const editor = await app.addMember(workspaceId, 'editor');
    expect(await codeAfter(editor.headers, () => makeViewer(editor))).toBe('unauthenticated');
  });
});

test("a new viewer's queued jobs are cancelled, and their requests closed", async ({
  onTestFinished,
}) => {
  const editor = await app.addMember(workspaceId, 'editor');
  await app.admin.call('pause_provider', { provider: 'openai' });
  onTestFinished(() => app.admin.call('resume_provider', { provider: 'openai' }));
  const { jobId } = await buy({ waitSeconds: 0 }, editor);
  await editor.call('request_budget', { credits: 5, reason: 'More foxes' });

  await makeViewer(editor);

  expect(await app.statusOf(jobId)).toBe('cancelled');
  expect(await editor.call('get_balance')).toMatchObject({
    held: 0,
    requests: [{ status: 'declined' }],
  });
});

test("a series' new budget counts the earlier purchases of that series alone", async () => {
  const seriesId = await agent.newSeries();
  await Promise.all([buy({ seriesId }), buy()]);
  await setBudget(10, { flowId: seriesId });
  expect((await agent.call('get_balance')).budgets).toMatchObject([{ usedCredits: 3 }]);
});

test('setting a limit of nothing again drops what was approved on top', async () => {
  const owner = await app.addMember(workspaceId, 'owner');
  await setBudget(0, { keyId: agent.keyId });
  const { approvalId } = await agent.call('request_budget', { credits: 9, reason: 'More foxes' });
  await owner.call('decide_budget_request', { approvalId, decision: 'approve' });
  expect((await agent.call('get_balance')).spendable).toBe(9);

  await setBudget(0, { keyId: agent.keyId });

  expect((await agent.call('get_balance')).spendable).toBe(0);
});

test("one job's refund is not taken for another's under the same requestId", async () => {
  const [first, second] = await Promise.all([buy(), buy()]);
  const refund = { reason: 'Blurred', requestId: randomUUID() };
  await app.admin.call('refund_job', { ...refund, job_id: first.jobId });
  expect((await app.admin.refusal('refund_job', { ...refund, job_id: second.jobId })).code).toBe(
    'request_conflict',
  );
});

test('grants stop at what a wallet can hold, counting what a refund could bring back', async () => {
  await buy();
  await app.db.wallet.update({
    where: { workspaceId },
    data: { available: MAX_WALLET_CREDITS - 4 },
  });
  await expect(agent.grant(2)).rejects.toThrow('more than the 1 credit');
});
