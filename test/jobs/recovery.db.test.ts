import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { displayStatusOf, moneyOf } from '@/lib/client/job-words';
import { startFalDouble } from '../doubles/fal';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { connectMcp } from '../support/mcp';
import { recover, recoveryInput } from '../support/recovery';
import { startStudio } from '../support/studio';

const OPENAI = 'gpt-image-2.6-sunburst';
const FAL = 'fal-nano-banana-2.1';
let app, openai, fal, agent, person;
let requests = 0;

beforeAll(async () => {
  [openai, fal] = [await startOpenAiDouble(), await startFalDouble()];
  app = await startStudio({ ...openai.env, ...fal.env });
  agent = await app.admin.newKey(['read', 'write', 'generate']);
  person = await app.signIn();
});
afterAll(async () => {
  await Promise.all([openai.stop(), fal.stop()]);
  await app.stop();
});
beforeEach(() => {
  openai.reset();
  fal.reset();
});

/** Buys a picture, and returns its job's id once that has the status. */
async function jobThatIs(status, input = {}) {
  const { error, ...job } = await agent.attempt('generate_image', {
    prompt: 'A fox',
    waitSeconds: 0,
    requestId: `request-${++requests}`,
    ...input,
  });
  const { jobId } = error?.job ?? job;
  await expect.poll(() => app.statusOf(jobId)).toBe(status);
  return jobId;
}

function failedJob(input = {}) {
  openai.failNext('bad_request');
  return jobThatIs('failed', input);
}

function ambiguousJob() {
  openai.failNext('error_after_accepting');
  return jobThatIs('ambiguous');
}

const inspect = (jobId, client = agent) => client.call('inspect_generation_job', { job_id: jobId });
const actions = async (jobId, client = agent) =>
  (await inspect(jobId, client)).actions.map(({ operation }) => operation);
const refusal = async (jobId, operation, client = agent) =>
  client.refusal('recover_generation_job', await recoveryInput(client, jobId, operation));
const settled = (jobId) => agent.call('check_job', { job_id: jobId, waitSeconds: 60 });

describe('inspecting', () => {
  test("shows the prompt, the history, the attempts and a retry's price", async () => {
    expect(await inspect(await failedJob())).toMatchObject({
      prompt: 'A fox',
      explanation: expect.stringMatching(/Invalid value for size.*You have not been charged/),
      events: [{ transition: 'T1' }, { transition: 'T2' }, { transition: 'T8', status: 'failed' }],
      attempts: [{ number: 1, outcome: 'rejected', providerRequestId: 'req_1' }],
      guide: expect.stringContaining('ambiguous'),
      actions: [{ operation: 'retry', priceCredits: 3 }],
    });
  });

  test('offers to look and to stop only where the provider can', async () => {
    const release = openai.hold();
    const drawing = await inspect(await jobThatIs('submitting'));
    release();
    expect(drawing.actions).toEqual([]);
    expect(drawing.explanation).toContain('cannot be told to stop');
    await settled(drawing.job.jobId);
    expect((await inspect(await ambiguousJob())).explanation).toContain('cannot be asked');

    fal.hold();
    const jobId = await jobThatIs('submitted', { model: FAL });
    expect(await actions(jobId)).toEqual(['observe', 'cancel']);
    await recover(agent, jobId, 'cancel');
    await settled(jobId);
  });

  test('flags a job that takes far longer than its model does, from when it was sent', async () => {
    const release = openai.hold();
    const jobId = await jobThatIs('submitting');
    async function isFlaggedAfter(times) {
      const claimedAt = new Date(Date.now() - times * (await inspect(jobId)).job.expectedMs);
      await app.db.job.update({ where: { id: jobId }, data: { claimedAt } });
      const { job, explanation } = await inspect(jobId);
      const { jobs } = await agent.call('list_jobs', { status: 'needs_attention' });
      return [
        jobs.some((one) => one.jobId === jobId),
        explanation.includes('far longer'),
        job.next.includes('far longer'),
        displayStatusOf(job, undefined).phase === 'slow',
      ];
    }
    expect(await isFlaggedAfter(2.5)).toEqual([false, false, false, false]);
    expect(await isFlaggedAfter(5)).toEqual([true, true, true, true]);
    release();
    expect(await settled(jobId)).not.toHaveProperty('slowAt');
  });

  test('says what is left of a charge after each refund, which has a row of its own', async () => {
    const jobId = await jobThatIs('succeeded');
    async function refund(number) {
      const input = { job_id: jobId, credits: 1, reason: 'Off', requestId: `refund-${number}` };
      await app.admin.call('refund_job', input);
      const { job, explanation } = await inspect(jobId);
      return [explanation.replace('The picture was delivered. ', ''), moneyOf(job)];
    }
    const partly = ['It cost 2 credits, after a refund of 1 credit.', '1 of 3 credits refunded'];
    expect([await refund(1), await refund(1)]).toEqual([partly, partly]);
    await refund(2);
    expect(await refund(3)).toEqual([
      'Its charge of 3 credits was refunded.',
      '3 credits refunded',
    ]);
    const { charges } = await agent.call('list_charges', { limit: 4 });
    expect(new Set(charges.map(({ number }) => number)).size).toBe(4);
  });

  test("shows the provider's cost to an administrator only, and no action to a reader", async () => {
    const jobId = await jobThatIs('succeeded');
    expect((await inspect(jobId, person)).attempts[0].costUsd).toBeGreaterThan(0);
    expect((await inspect(jobId)).attempts[0]).not.toHaveProperty('costUsd');
    expect(await actions(await failedJob(), await app.admin.newKey(['read']))).toEqual([]);
  });
});

describe('a retry', () => {
  test('is a new paid job with the same prompt and references, bought once for one request_key', async () => {
    const { uri } = await agent.call('upload_image', {
      fileName: 'a.png',
      contentBase64: (await picture('a')).toString('base64'),
    });
    const jobId = await failedJob({ references: [uri], requestId: 'to-be-retried' });
    const input = await recoveryInput(agent, jobId, 'retry');

    const answers = await Promise.all(
      [1, 2, 3].map(() => agent.call('recover_generation_job', input)),
    );
    const { job } = answers[0];
    expect(await settled(job.jobId)).toMatchObject({
      status: 'succeeded',
      retryOf: jobId,
      references: [{ uri }],
    });

    expect([...answers, await agent.call('recover_generation_job', input)]).toEqual(
      Array(4).fill({ job }),
    );
    expect(
      openai.received.map(({ prompt, references }) => [prompt, references.map(sha256)]),
    ).toEqual(Array(2).fill(['A fox', [job.references[0].sha256]]));
    expect(
      (
        await agent.call('generate_image', {
          prompt: 'A fox',
          references: [uri],
          requestId: 'to-be-retried',
        })
      ).jobId,
    ).toBe(job.jobId);
    expect((await inspect(jobId)).job.retriedAs).toBe(job.jobId);
  });

  test('happens once, even when two callers race with keys of their own', async () => {
    const jobId = await failedJob();
    const inputs = [
      await recoveryInput(agent, jobId, 'retry'),
      await recoveryInput(agent, jobId, 'retry'),
    ];
    const answers = await Promise.all(
      inputs.map((input) => agent.attempt('recover_generation_job', input)),
    );
    expect(answers.map(({ error }) => error?.code ?? 'bought').sort()).toEqual([
      'bought',
      'job_changed',
    ]);
    await settled(answers.find(({ job }) => job).job.jobId);
  });

  test('is never bought at an unseen price', async () => {
    const jobId = await failedJob();
    const input = await recoveryInput(agent, jobId, 'retry');
    await app.admin.call('save_model', { id: OPENAI, priceCredits: 9 });

    expect((await agent.refusal('recover_generation_job', input)).code).toBe('catalog_changed');
    expect((await inspect(jobId)).actions).toEqual([{ operation: 'retry', priceCredits: 9 }]);
    expect(await settled((await recover(agent, jobId, 'retry')).job.jobId)).toMatchObject({
      priceCredits: 9,
    });
    await app.admin.call('save_model', { id: OPENAI, priceCredits: 3 });
  });

  test('needs the credits, and its request_key works after a top-up', async () => {
    const poor = await app.admin.newWorkspace(3);
    openai.failNext('bad_request');
    const { job } = await poor.refusal('generate_image', { prompt: 'A fox' });
    await poor.call('generate_image', { prompt: 'A hen' });
    const input = await recoveryInput(poor, job.jobId, 'retry');

    expect((await poor.refusal('recover_generation_job', input)).status).toBe(402);
    await poor.grant(3);
    await poor.call('recover_generation_job', input);
    expect((await poor.call('get_work', { workId: job.workId, waitSeconds: 60 })).status).toBe(
      'completed',
    );
  });

  test('of an ambiguous job is blocked for everyone, and after the deadline for agents', async () => {
    const jobId = await ambiguousJob();
    expect(await actions(jobId, person)).toEqual([]);
    for (const client of [agent, app.admin, person])
      expect((await refusal(jobId, 'retry', client)).code).toBe('recovery_blocked');
    expect((await recover(agent, jobId, 'observe')).job.status).toBe('ambiguous');
    expect((await recover(agent, jobId, 'cancel')).job).toMatchObject({
      status: 'ambiguous',
      cancelRequested: true,
    });

    await app.makeDue(jobId, { pastDeadline: true });
    await expect.poll(() => app.statusOf(jobId)).toBe('failed');
    expect((await refusal(jobId, 'retry', app.admin)).message).toContain('signed-in person');
    expect(openai.received).toHaveLength(1);
    expect((await settled((await recover(person, jobId, 'retry')).job.jobId)).boughtBy).toBe(
      'admin',
    );
  });

  test('of what a person cancelled is for a person, and of what an agent cancelled for anyone', async () => {
    async function cancelledBy(client) {
      fal.hold();
      const jobId = await jobThatIs('submitted', { model: FAL });
      await recover(client, jobId, 'cancel');
      await expect.poll(() => app.statusOf(jobId)).toBe('cancelled');
      return jobId;
    }
    const byPerson = await cancelledBy(person);
    expect([await actions(byPerson), await actions(byPerson, person)]).toEqual([[], ['retry']]);
    expect(await actions(await cancelledBy(agent))).toEqual(['retry']);
  });

  test('sends no reference that a person deleted, until it is brought back', async () => {
    const { uri } = (await agent.call('generate_image', { prompt: 'A den', model: 'sketch' }))
      .image;
    const jobId = await failedJob({ references: [uri] });
    const decided = await recoveryInput(person, jobId, 'retry');
    await person.call('delete_picture', { uri });

    expect((await person.refusal('recover_generation_job', decided)).code).toBe('recovery_blocked');
    expect(await inspect(jobId)).toMatchObject({
      actions: [],
      explanation: expect.stringContaining('deleted one of its reference pictures'),
      job: { references: [{ uri, deleted: true }] },
    });
    expect(openai.received).toHaveLength(1);
    await person.call('undelete_picture', { uri });
    expect(await actions(jobId)).toEqual(['retry']);
  });

  test('of a job that has its picture is blocked', async () => {
    expect((await refusal(await jobThatIs('succeeded'), 'retry')).code).toBe('recovery_blocked');
  });
});

describe('the guards', () => {
  test.each([
    ['a stale version', (input) => (input.arguments.expected_version -= 1), 'job_changed'],
    ['a stale status', (input) => (input.arguments.expected_status = 'queued'), 'job_changed'],
    ['an unread guide', (input) => (input.read_skills = []), 'invalid_input'],
    ['another work', (input) => (input.work_id = 'w_0'), 'not_found'],
    ['a publication', (input) => (input.publication_proposal_id = 'p1'), 'unsupported'],
    [
      'a nested publication',
      (input) => (input.arguments.publication_proposal_id = 'p1'),
      'unsupported',
    ],
    [
      'an action that is not on offer',
      (input) => (input.arguments.operation = 'resume_apply'),
      'recovery_blocked',
    ],
  ])('refuse %s', async (_what, spoil, code) => {
    const input = await recoveryInput(agent, await failedJob(), 'retry');
    spoil(input);
    expect((await agent.refusal('recover_generation_job', input)).code).toBe(code);
    expect(
      (await agent.call('get_work', { workId: (await inspect(input.arguments.job_id)).job.workId }))
        .jobs[0].status,
    ).toBe('failed');
  });

  test('refuse one request_key for two decisions', async () => {
    const first = await recoveryInput(agent, await ambiguousJob(), 'observe');
    await agent.call('recover_generation_job', first);
    const second = {
      ...(await recoveryInput(agent, await failedJob(), 'retry')),
      request_key: first.request_key,
    };
    expect((await agent.refusal('recover_generation_job', second)).code).toBe('request_conflict');
  });

  test('hold under the dotted alias, which is not listed', async () => {
    const mcp = await connectMcp('modern', app.url, agent.key, app.fetch);
    expect(mcp.tools.filter(({ name }) => name.includes('.'))).toEqual([]);
    const input = await recoveryInput(agent, await ambiguousJob(), 'retry');
    const packed = { ...input, arguments: JSON.stringify(input.arguments) };
    expect((await mcp.refusal('native.recover_generation_job', packed)).code).toBe(
      'recovery_blocked',
    );
  });
});

describe('fetching what exists', () => {
  /** A job in doubt, whose picture is in the store. */
  async function jobWithStoredPicture() {
    const jobId = await ambiguousJob();
    // Keeps the dispatcher from finding it first.
    await app.db.$executeRawUnsafe(`
      CREATE OR REPLACE FUNCTION rest() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN NEW."runAt" = now() + interval '10 minutes'; RETURN NEW; END $$`);
    await app.db.$executeRawUnsafe(
      `CREATE OR REPLACE TRIGGER rest BEFORE UPDATE ON "Job" FOR EACH ROW WHEN (NEW.id = '${jobId}') EXECUTE FUNCTION rest()`,
    );
    await recover(agent, jobId, 'observe');
    const { assetId, job } = await app.db.jobAttempt.findFirst({
      where: { jobId },
      include: { job: true },
    });
    await app.studio.fileStore.put(
      { workspaceId: job.workspaceId, id: assetId },
      await picture('found'),
    );
    return jobId;
  }

  test('resume_apply delivers a picture that is in the store, without the provider', async () => {
    const jobId = await jobWithStoredPicture();
    expect(await actions(jobId)).toContain('resume_apply');
    expect((await recover(agent, jobId, 'resume_apply')).job).toMatchObject({
      status: 'succeeded',
      charged: true,
    });
    expect(openai.received).toHaveLength(1);
  });

  test('a repeated answer shows no picture that was deleted since', async () => {
    const input = await recoveryInput(agent, await jobWithStoredPicture(), 'resume_apply');
    const mcp = await connectMcp('modern', app.url, agent.key, app.fetch);
    const shown = async () =>
      (await mcp.callTool('recover_generation_job', input)).content.map(({ type }) => type);
    expect(await shown()).toContain('image');

    const { uri } = (await agent.call('recover_generation_job', input)).job.image;
    await person.call('delete_picture', { uri });
    expect(await shown()).not.toContain('image');
    await person.call('erase_picture', { uri });
    const { job } = await agent.call('recover_generation_job', input);
    expect([job.image, job.imageDeleted]).toEqual([undefined, true]);
  });

  test('an administrator gives up, and observe later brings the picture for free', async () => {
    fal.hold();
    fal.running = true;
    const jobId = await jobThatIs('submitted', { model: FAL });
    const { available } = await agent.call('get_balance');

    expect(await person.call('give_up_job', { job_id: jobId })).toMatchObject({
      status: 'failed',
      error: { code: 'outcome_unknown' },
    });
    fal.release();
    const { job } = await recover(agent, jobId, 'observe');

    expect(job).toMatchObject({
      status: 'failed',
      charged: false,
      image: { sha256: sha256(fal.bill[0].result) },
    });
    expect((await agent.call('get_balance')).available).toBe(available + job.priceCredits);
    expect(await actions(jobId, person)).toEqual([]);
  });

  test('a caller who waits gets the picture of a submission whose reply was lost', async () => {
    fal.failNext('dropped_socket');
    const job = await agent.call('generate_image', {
      prompt: 'A lost fox',
      model: FAL,
      waitSeconds: 60,
    });
    expect(job.status).toBe('succeeded');
    expect(fal.received).toHaveLength(1);
  });
});

test('what needs attention is what is in doubt or failed, until it is retried or dismissed', async () => {
  const [doubtful, retried, dismissed, left, fine] = [
    await ambiguousJob(),
    await failedJob(),
    await failedJob(),
    await failedJob(),
    await jobThatIs('succeeded'),
  ];
  await settled((await recover(agent, retried, 'retry')).job.jobId);
  await person.call('dismiss_job', { job_id: dismissed });

  const listed = (await agent.call('list_jobs', { status: 'needs_attention' })).jobs.map(
    ({ jobId }) => jobId,
  );
  expect(
    [doubtful, retried, dismissed, left, fine].filter((jobId) => listed.includes(jobId)),
  ).toEqual([doubtful, left]);
  expect((await app.admin.call('audit_ledger')).violations).toEqual([]);
});

test('a failure stops needing attention when its subject is asked for again and delivered', async () => {
  const { flowId: seriesId } = await agent.call('save_flow', {
    name: 'Harbour',
    characters: [
      {
        name: 'Mara',
        visualDescription: 'Tall.',
        outfits: [{ name: 'Gala', description: 'Silk.' }],
      },
      { name: 'Theo', visualDescription: 'Short.' },
    ],
  });
  async function draw(subject, count, failures) {
    for (let n = 0; n < failures; n++) openai.failNext('bad_request');
    const { jobs } = await agent.call('create_candidates', {
      seriesId,
      subject: { kind: 'character', ...subject },
      count,
      model: OPENAI,
    });
    return jobs.find(({ status }) => status === 'failed')?.jobId;
  }
  const listed = async () =>
    (await agent.call('list_jobs', { status: 'needs_attention', seriesId })).jobs.map(
      ({ jobId }) => jobId,
    );

  const mara = await draw({ name: 'Mara' }, 2, 1);
  const gala = await draw({ name: 'Mara', outfit: 'Gala' }, 1, 1);
  const theo = await draw({ name: 'Theo' }, 1, 1);
  expect(await listed()).toEqual([theo, gala, mara]);
  await draw({ name: 'Mara' }, 1, 0);
  expect(await listed()).toEqual([theo, gala]);
});
