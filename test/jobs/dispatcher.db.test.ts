import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { claimJobs } from '@/lib/jobs/run/claim-jobs';
import { recordReport } from '@/lib/jobs/state/record-report';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let openai, app, agent, seriesId;
let requests = 0;

beforeAll(async () => {
  openai = await startOpenAiDouble();
});
afterAll(() => openai.stop());
beforeEach(() => openai.reset());
afterEach(async () => {
  openai.release();
  await app.stop();
});

async function open(env = {}, options = {}) {
  app = await startStudio({ ...openai.env, ...env }, options);
  agent = await app.admin.newWorkspace();
  seriesId = await agent.newSeries();
}

async function restart(env = openai.env) {
  await app.close();
  app = await startStudio(env, { storage: app.storage });
}

async function buy(input = {}, buyer = agent) {
  const order = {
    seriesId,
    name: 'Mara',
    waitSeconds: 0,
    requestId: `request-${++requests}`,
    ...input,
  };
  return (await buyer.call('create_character_reference', order)).job;
}

const reaches = (job, status) => expect.poll(() => app.statusOf(job.jobId)).toBe(status);
const wallet = () => app.db.wallet.findUnique({ where: { workspaceId: agent.workspaceId } });
const errorOf = async (job) => (await app.db.job.findUnique({ where: { id: job.jobId } })).error;

describe('taking turns', () => {
  test('a provider has no more jobs at once than the limit, and holds up no other provider', async () => {
    await open({ FLOW_STUDIO_CONCURRENCY: '2' });
    openai.hold();
    const jobs = [await buy(), await buy(), await buy()];

    expect((await buy({ model: 'sketch', waitSeconds: 60 })).status).toBe('succeeded');
    expect(await Promise.all(jobs.map(({ jobId }) => app.statusOf(jobId)))).toEqual([
      'submitting',
      'submitting',
      'queued',
    ]);

    openai.release();
    await reaches(jobs[2], 'succeeded');
  });

  test("one workspace's long queue does not starve another's one job", async () => {
    await open({ FLOW_STUDIO_CONCURRENCY: '1' });
    openai.hold();
    const crowd = [];
    for (let n = 0; n < 10; n++) crowd.push(await buy());
    const other = await app.admin.newWorkspace();
    await buy({ seriesId: await other.newSeries({ visualStyle: 'Latecomer' }) }, other);

    openai.release();
    await reaches(crowd.at(-1), 'succeeded');
    expect(openai.received.findIndex(({ prompt }) => prompt.includes('Latecomer'))).toBe(1);
  });

  test('revoking a key cancels its queued jobs, and delivers the one that was sent', async () => {
    await open({ FLOW_STUDIO_CONCURRENCY: '1' });
    openai.hold();
    const [sent, queued] = [await buy(), await buy()];
    await reaches(sent, 'submitting');

    expect(await app.admin.call('revoke_api_key', { keyId: agent.keyId })).toMatchObject({
      cancelledJobs: 1,
    });
    openai.release();

    await reaches(sent, 'succeeded');
    expect(await app.transitionsOf(queued.jobId)).toBe('T1 T3');
    expect(await wallet()).toMatchObject({ held: 0, spent: 3 });
    expect(openai.received).toHaveLength(1);
  });
});

describe('after a restart', () => {
  /** The state that a crash just after the claim leaves. */
  async function claimedAndAbandoned(input = {}) {
    await open({}, { dispatch: false });
    const job = await buy(input);
    const [claim] = (await claimJobs(app.studio, app.studio.dispatcher.store)).claims;
    const key = { workspaceId: agent.workspaceId, id: claim.assetId };
    return { job, key, row: claim.job };
  }

  test('a queued job is sent', async () => {
    await open({}, { dispatch: false });
    const job = await buy();
    await restart();
    await reaches(job, 'succeeded');
  });

  test('a queued job whose provider is no longer set up fails for free', async () => {
    await open({}, { dispatch: false });
    const job = await buy();
    await restart({});
    await reaches(job, 'failed');
    expect(await wallet()).toMatchObject({ available: 100, held: 0 });
  });

  test('a queued job past its deadline is never sent', async () => {
    await open({}, { dispatch: false });
    const job = await buy();
    await app.makeDue(job.jobId, { pastDeadline: true });
    await restart();
    await reaches(job, 'failed');
    expect(await errorOf(job)).toMatchObject({ code: 'queue_timeout' });
    expect(openai.received).toEqual([]);
  });

  test('a job that may have been sent is never sent again, and is written off at its deadline', async () => {
    const { job } = await claimedAndAbandoned();
    await restart();
    await reaches(job, 'ambiguous');
    expect(await wallet()).toMatchObject({ held: 3 });

    await app.makeDue(job.jobId, { pastDeadline: true });
    await reaches(job, 'failed');

    expect(await errorOf(job)).toMatchObject({ code: 'outcome_unknown' });
    expect(await wallet()).toMatchObject({ available: 100, held: 0, spent: 0 });
    expect(await app.db.jobAttempt.findMany()).toMatchObject([
      { costUsd: 0.025, costIsEstimate: true },
    ]);
    expect(openai.received).toEqual([]);
  });

  test('an interrupted sketch fails at once, since no provider can have it', async () => {
    const { job } = await claimedAndAbandoned({ model: 'sketch' });
    await restart();
    await reaches(job, 'failed');
    expect(await app.transitionsOf(job.jobId)).toBe('T1 T2 T9 T8');
  });

  test('a picture that reached the store before the crash is delivered and charged', async () => {
    const { job, key } = await claimedAndAbandoned();
    const bytes = await picture('rescued');
    await app.studio.fileStore.put(key, bytes);
    await restart();
    await reaches(job, 'succeeded');
    expect(await app.db.asset.findMany()).toMatchObject([{ sha256: sha256(bytes) }]);
    expect(await wallet()).toMatchObject({ held: 0, spent: 3 });
  });

  test('a fetched job whose file is gone is not charged', async () => {
    const { job, row } = await claimedAndAbandoned();
    await recordReport(app.studio, row, { event: { type: 'stored', attempt: 1 } });
    await restart();
    await reaches(job, 'failed');
    expect(await app.transitionsOf(job.jobId)).toBe('T1 T2 T6 T13');
    expect(await wallet()).toMatchObject({ available: 100, held: 0 });
  });
});

describe('what goes wrong in the studio', () => {
  test('a picture that arrives after the write-off is a free candidate', async () => {
    await open();
    openai.hold();
    const job = await buy();
    await expect.poll(() => openai.received).toHaveLength(1);
    const deadline = { event: { type: 'deadline' } };
    await recordReport(
      app.studio,
      { id: job.jobId, workspaceId: agent.workspaceId },
      deadline,
      deadline,
    );

    openai.release();

    await expect.poll(() => app.transitionsOf(job.jobId)).toBe('T1 T2 T9 T11 T15');
    expect((await agent.call('list_candidates', { seriesId })).candidates).toHaveLength(1);
    expect(await wallet()).toMatchObject({ available: 100, held: 0, spent: 0 });
  });

  test('a picture that cannot be stored is not charged until it can be', async () => {
    await open();
    const folder = join(app.studio.fileStore.folder, agent.workspaceId);
    writeFileSync(folder, 'a file where the folder should be');

    const job = await buy({ waitSeconds: 60 });
    expect(job).toMatchObject({
      status: 'ambiguous',
      charged: false,
      error: { message: expect.stringContaining('could not store') },
    });

    rmSync(folder);
    mkdirSync(folder, { recursive: true });
    await reaches(job, 'succeeded');
    expect(openai.received).toHaveLength(1);
  });

  test('a reference whose file has changed is never sent, and never left out', async () => {
    await open();
    const { image } = await buy({ waitSeconds: 60 });
    await agent.call('save_flow', {
      flowId: seriesId,
      spacesuitDesign: 'Silver',
      characters: [{ name: 'Mara', referenceImageUri: image.uri }],
    });
    writeFileSync(
      join(app.studio.fileStore.folder, agent.workspaceId, image.uri.slice(8)),
      await picture('swapped'),
    );

    const error = await agent.refusal('create_character_reference', {
      seriesId,
      name: 'Mara',
      outfit: 'spacesuit',
    });

    expect(error).toMatchObject({
      code: 'generation_failed',
      status: 502,
      charged: false,
      job: { error: { code: 'image_corrupt' } },
    });
    expect(openai.received).toHaveLength(1);
    expect(await wallet()).toMatchObject({ held: 0, spent: 3 });
  });
});
