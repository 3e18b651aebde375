import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { recoveryInput } from '../support/recovery';
import { startStudio } from '../support/studio';

let app, openai, agent, workspaceId, seriesId;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});
beforeEach(async () => {
  openai.reset();
  agent = await app.admin.newWorkspace();
  ({ workspaceId } = agent);
  seriesId = await agent.newSeries();
});
afterEach(async () => {
  expect((await app.admin.call('audit_ledger')).violations).toEqual([]);
});

/** Each picture costs 3. */
const order = (input) => ({ prompt: 'A fox', requestId: randomUUID(), ...input });
const buy = (input = {}, buyer = agent) => buyer.call('generate_image', order(input));
const refusal = (input = {}, buyer = agent) => buyer.refusal('generate_image', order(input));
const setBudget = async (limitCredits, target = { keyId: agent.keyId }, period = 'day') =>
  (await app.admin.call('set_budget', { ...target, period, limitCredits })).budgetId;
const budgets = async (client = agent) => (await client.call('get_balance')).budgets;
const finished = ({ jobId }) => agent.call('check_job', { job_id: jobId, waitSeconds: 60 });
const midnight = () => new Date(new Date().setUTCHours(24, 0, 0, 0)).toISOString();

describe('a budget', () => {
  test('is listed with its key, also for a maker who is no owner', async () => {
    await setBudget(7);
    const editor = await app.addMember(workspaceId, 'editor');
    const budget = { period: 'week', limitCredits: 10 };
    await buy({}, await editor.newKey(['read', 'generate'], undefined, { budget }));
    expect((await editor.call('list_api_keys')).keys).toMatchObject([
      { budgets: [{ ...budget, usedCredits: 3 }] },
    ]);
  });

  test('counts open holds, and its 402 says what is needed, what is left and when it resets', async () => {
    const budgetId = await setBudget(7);
    await buy();
    openai.hold();
    const open = await buy({ waitSeconds: 0 });

    expect(await refusal()).toMatchObject({
      code: 'budget_exceeded',
      status: 402,
      charged: false,
      needed: 3,
      available: 1,
      resetsAt: midnight(),
      topUpUrl: expect.stringContaining(`${app.url}/credits?workspaceId=ws_`),
      budget: {
        budgetId,
        kind: 'key',
        period: 'day',
        limitCredits: 7,
        usedCredits: 6,
        heldCredits: 3,
        warning: 80,
      },
      next: expect.stringContaining('request_budget'),
    });
    openai.release();
    await finished(open);
    expect(openai.received).toHaveLength(2);
  });

  test('gets back what a failure held and what is refunded, and never blocks a replay', async () => {
    await setBudget(3);
    openai.failNext('bad_request');
    expect((await refusal()).code).toBe('generation_failed');
    const { jobId, requestId } = await buy();
    expect((await buy({ requestId })).replayed).toBe(true);

    await app.admin.call('refund_job', {
      job_id: jobId,
      reason: 'Blurred',
      requestId: 'refund-once',
    });
    expect(await budgets()).toMatchObject([{ usedCredits: 0, availableCredits: 3 }]);
  });

  test("of a series holds only that series' purchases, edits of its pictures included", async () => {
    await setBudget(3, { flowId: seriesId }, 'total');
    const { image } = await buy({ seriesId });
    await buy();
    expect(
      await agent.refusal('edit_image', { image: image.uri, instruction: 'Again' }),
    ).toMatchObject({ budget: { kind: 'series' }, resetsAt: null });
  });

  test('of a member holds the person and all their keys together, and nobody else', async () => {
    const editor = await app.addMember(workspaceId, 'editor');
    await setBudget(6, { userId: editor.userId, workspaceId }, 'week');
    await buy({}, editor);
    await buy({}, await editor.newKey(['generate']));

    expect((await refusal({}, await editor.newKey(['generate']))).budget.kind).toBe('member');
    expect((await buy()).status).toBe('succeeded');
  });

  test('is named when it is the tightest limit, and the wallet when that is', async () => {
    await setBudget(2, { workspaceId }, 'month');
    await setBudget(1);
    expect((await refusal()).budget.kind).toBe('key');
    await app.admin.call('revoke_credits', {
      workspaceId,
      credits: 100,
      reason: 'Over',
      requestId: 'revoke-all',
    });
    expect((await refusal()).code).toBe('insufficient_credits');
  });

  test('admits a batch whole or not at all, and holds a retry too', async () => {
    await setBudget(5);
    const tasks = [1, 2].map((n) => ({ task_id: `t${n}`, prompt: 'A fox' }));
    expect(
      await agent.refusal('run_image_batch', { checkpointer: 'c', thread_id: 't', tasks }),
    ).toMatchObject({ needed: 6, available: 5 });

    openai.failNext('bad_request');
    const { job } = await refusal();
    await buy();
    expect(
      (
        await agent.refusal(
          'recover_generation_job',
          await recoveryInput(agent, job.jobId, 'retry'),
        )
      ).code,
    ).toBe('budget_exceeded');
  });

  test('can be lowered below its use and removed, and adding it again resets nothing', async () => {
    const budgetId = await setBudget(30);
    await buy();
    openai.hold();
    const open = await buy({ waitSeconds: 0 });

    expect(await setBudget(2)).toBe(budgetId);
    expect(await refusal()).toMatchObject({
      available: 0,
      budget: { usedCredits: 6, warning: 100 },
    });
    await app.admin.call('remove_budget', { budgetId });
    expect(await budgets()).toEqual([]);
    await setBudget(8);
    expect(await budgets()).toMatchObject([{ usedCredits: 6, heldCredits: 3 }]);

    openai.release();
    await finished(open);
    expect(await budgets()).toMatchObject([{ usedCredits: 6, heldCredits: 0 }]);
  });

  test('settles a job that crosses midnight in the day that admitted it', async () => {
    const budgetId = await setBudget(3);
    openai.hold();
    const overnight = await buy({ waitSeconds: 0 });
    await app.db
      .$executeRaw`UPDATE "BudgetPeriod" SET "startsAt" = "startsAt" - interval '1 day' WHERE "budgetId" = ${budgetId}`;
    openai.release();
    await finished(overnight);

    expect(await budgets()).toMatchObject([{ usedCredits: 0 }]);
    await buy();
    expect(await app.db.budgetPeriod.findMany({ where: { budgetId } })).toMatchObject([
      { held: 0, spent: 3 },
      { held: 0, spent: 3 },
    ]);
  });

  test('raises one alert at 80%, and one when it cannot pay for another picture', async () => {
    const budgetId = await setBudget(25);
    const alerts = async () =>
      (
        await app.db.budgetAlert.findMany({
          where: { period: { budgetId } },
          orderBy: { percent: 'asc' },
        })
      ).map(({ percent }) => percent);
    for (let n = 0; n < 6; n++) await buy();
    expect(await alerts()).toEqual([]);
    await buy();
    expect(await alerts()).toEqual([80]);
    await buy();
    expect(await alerts()).toEqual([80, 100]);
  });

  test('made with a key is in force from its first call', async () => {
    const key = await app.admin.newKey(['generate'], workspaceId, {
      budget: { period: 'day', limitCredits: 2 },
    });
    expect((await refusal({}, key)).code).toBe('budget_exceeded');
  });

  test('takes one target, which must exist', async () => {
    const code = async (target) =>
      (await app.admin.refusal('set_budget', { ...target, period: 'day', limitCredits: 1 })).code;
    expect(await code({ keyId: agent.keyId, flowId: seriesId })).toBe('invalid_input');
    expect([
      await code({ keyId: 'key_0' }),
      await code({ userId: 'usr_0' }),
      await code({ flowId: 'flow_0' }),
    ]).toEqual(Array(3).fill('not_found'));
  });
});

describe('failures that may have been billed', () => {
  test('stop their caller at the daily allowance, and unbilled ones do not count', async () => {
    expect((await agent.call('get_balance')).failureAllowance).toEqual({
      limitCredits: 200,
      usedCredits: 0,
      resetsAt: midnight(),
    });
    await app.admin.call('set_failure_allowance', { workspaceId, limitCredits: 6 });
    openai.failNext('bad_request', 'moderation', 'dropped_socket');
    await refusal();
    await refusal();
    const { jobId } = await buy();
    await app.makeDue(jobId, { pastDeadline: true });
    await expect.poll(() => app.statusOf(jobId)).toBe('failed');

    expect(await refusal()).toMatchObject({
      code: 'budget_exceeded',
      budget: { kind: 'failures', usedCredits: 6 },
      resetsAt: midnight(),
    });
    const colleague = await app.addMember(workspaceId, 'editor');
    expect((await buy({}, colleague)).status).toBe('succeeded');

    await app.db
      .$executeRaw`UPDATE "Job" SET "endedAt" = "endedAt" - interval '1 day' WHERE "workspaceId" = ${workspaceId}`;
    expect((await buy()).status).toBe('succeeded');
  });

  test.each(['moderation', 'dropped_socket'])(
    'stop the jobs that are already queued too (%s)',
    async (fault) => {
      await app.admin.call('set_failure_allowance', { workspaceId, limitCredits: 6 });
      openai.faultFor = () => fault;
      const tasks = Array.from({ length: 12 }, (_, n) => ({ task_id: `t${n}`, prompt: 'A fox' }));
      const batch = await agent.call('run_image_batch', {
        checkpointer: 'c',
        thread_id: 't',
        tasks,
        max_concurrency: 1,
      });

      expect(batch.tasks.at(-1).error.code).toBe('budget_exceeded');
      // One more may be claimed between the second failure and its verdict.
      expect(openai.received.length).toBeLessThanOrEqual(3);
    },
  );
});

describe('a request for more', () => {
  const ask = (input = {}) =>
    agent.call('request_budget', { credits: 9, reason: 'Three more shots', ...input });

  test('grants nothing until a person approves it, and then once, for this period only', async () => {
    const budgetId = await setBudget(1);
    const owner = await app.addMember(workspaceId, 'owner');
    const { approvalId, ...asked } = await ask();
    expect(asked).toMatchObject({
      status: 'pending',
      budgetId,
      approveUrl: `${app.url}/approvals/${approvalId}`,
    });
    expect((await ask()).approvalId).toBe(approvalId);
    expect((await refusal({ requestId: 'after-approval' })).status).toBe(402);

    const approval = { approvalId, decision: 'approve', credits: 3, answer: 'One will do' };
    await Promise.all([1, 2, 3].map(() => owner.call('decide_budget_request', approval)));

    expect(await agent.call('get_balance')).toMatchObject({
      budgets: [{ limitCredits: 1, extraCredits: 3 }],
      requests: [
        { status: 'approved', approvedCredits: 3, answer: 'One will do', decidedBy: 'The owner' },
      ],
    });
    expect((await buy({ requestId: 'after-approval' })).status).toBe('succeeded');
    expect((await refusal()).status).toBe(402);
    expect(
      (await owner.refusal('decide_budget_request', { approvalId, decision: 'decline' })).code,
    ).toBe('request_conflict');
  });

  test("is not for another series' budget by default, and is void once the limit is lowered", async () => {
    await setBudget(0, { flowId: seriesId });
    const budgetId = await setBudget(1);
    const { approvalId, ...asked } = await ask();
    expect(asked.budgetId).toBe(budgetId);

    await (await app.signIn()).call('decide_budget_request', { approvalId, decision: 'approve' });
    await setBudget(0);
    expect((await refusal()).code).toBe('budget_exceeded');
  });

  test('cannot be approved by any key, by an editor, or by the owner of another workspace', async () => {
    await setBudget(1);
    const approval = { approvalId: (await ask()).approvalId, decision: 'approve' };
    const stranger = await app.addMember((await app.admin.newWorkspace()).workspaceId, 'owner');
    const codes = [];
    for (const client of [agent, app.admin, await app.addMember(workspaceId, 'editor'), stranger]) {
      codes.push((await client.refusal('decide_budget_request', approval)).code);
    }
    expect(codes).toEqual(['forbidden', 'forbidden', 'forbidden', 'not_found']);
    expect(await budgets()).toMatchObject([{ extraCredits: 0 }]);
  });

  test('for the wallet is a grant, which an administrator makes and an owner cannot', async () => {
    const approval = { approvalId: (await ask()).approvalId, decision: 'approve' };
    expect(
      (await (await app.addMember(workspaceId, 'owner')).refusal('decide_budget_request', approval))
        .code,
    ).toBe('forbidden');
    const administrator = await app.signIn();
    await administrator.call('decide_budget_request', approval);
    await administrator.call('decide_budget_request', approval);
    expect((await agent.wallet()).available).toBe(109);
  });

  test('can name the wallet while a budget has less left', async () => {
    await setBudget(0);
    expect(await ask({ budgetId: 'wallet' })).not.toHaveProperty('budgetId');
  });

  test("is refused for someone else's budget, and past five that wait", async () => {
    const other = await app.admin.newKey(['generate'], workspaceId);
    const budgetId = await setBudget(1, { keyId: other.keyId });
    expect(
      (await agent.refusal('request_budget', { credits: 1, reason: 'Mine now', budgetId })).code,
    ).toBe('not_found');
    for (let credits = 1; credits <= 5; credits++) await ask({ credits });
    expect((await agent.refusal('request_budget', { credits: 6, reason: 'Again' })).status).toBe(
      429,
    );

    await app.admin.call('revoke_api_key', { keyId: agent.keyId });
    expect(
      (await app.admin.call('list_budget_requests', { workspaceId, status: 'pending' })).requests,
    ).toEqual([]);
  });
});

describe('charges', () => {
  const charges = (input = {}) => agent.call('list_charges', input);

  test('explain each credit that was spent, by row and by group', async () => {
    const first = await buy({ seriesId });
    await buy({ model: 'sketch', prompt: 'A lighthouse' });
    const refund = { job_id: first.jobId, credits: 2, reason: 'Blurred', requestId: 'refund-once' };
    await Promise.all([app.admin.call('refund_job', refund), app.admin.call('refund_job', refund)]);

    const page = await charges({ limit: 2 });
    expect(page).toMatchObject({
      totalCredits: (await agent.wallet()).spent,
      charges: [
        { kind: 'refund', credits: -2, reason: 'Blurred' },
        { label: 'A lighthouse', credits: 1 },
      ],
    });
    expect((await charges({ cursor: page.nextCursor })).charges).toMatchObject([
      {
        credits: 3,
        jobId: first.jobId,
        imageUri: first.image.uri,
        seriesName: 'Test series',
        boughtBy: 'Test agent',
      },
    ]);
    expect((await charges({ groupBy: 'series' })).charges).toEqual([
      { id: seriesId, label: 'Test series', credits: 1, chargedJobs: 1, pictures: 1 },
      { label: 'Unassigned', credits: 1, chargedJobs: 1, pictures: 1 },
    ]);
    for (const groupBy of ['member', 'key', 'model', 'provider', 'work', 'day']) {
      expect(
        (await charges({ groupBy })).charges.reduce((sum, { credits }) => sum + credits, 0),
        groupBy,
      ).toBe(2);
    }
    const today = new Date().toISOString().slice(0, 10);
    expect((await charges({ from: today, to: today, workId: first.workId })).totalCredits).toBe(1);
    expect((await agent.refusal('list_charges', { from: '0000-01-01' })).code).toBe(
      'invalid_input',
    );
    expect(await charges({ to: '2020-01-01' })).toEqual({ charges: [], totalCredits: 0 });
  });

  test('are refunded no further than they went, and credits revoked no further than they are available', async () => {
    const { jobId } = await buy();
    openai.failNext('bad_request');
    const failed = (await refusal()).job;
    const refund = (job_id, credits) =>
      app.admin.attempt('refund_job', {
        job_id,
        credits,
        reason: 'Why not',
        requestId: randomUUID(),
      });

    const racing = await Promise.all([refund(jobId, 2), refund(jobId, 2), refund(failed.jobId, 1)]);
    expect(racing.map(({ error }) => error?.code ?? 'refunded').sort()).toEqual([
      'invalid_input',
      'invalid_input',
      'refunded',
    ]);
    expect(
      (
        await app.admin.refusal('revoke_credits', {
          workspaceId,
          credits: 100,
          reason: 'All',
          requestId: 'revoke-all',
        })
      ).message,
    ).toContain('99 credits');
  });
});
