import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { claimJobs } from '@/lib/jobs/run/claim-jobs';
import { holdQueue, releaseQueue } from '@/lib/jobs/run/held-queue';
import { leaseDueJobs } from '@/lib/jobs/run/leases';
import { sendJob } from '@/lib/jobs/run/send-job';
import { ProviderWatch } from '@/lib/jobs/run/watch-providers';
import { recordReport } from '@/lib/jobs/state/record-report';
import { startOpenAiDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';

const MB = 2 ** 20;
const HOUR_MS = 3_600_000;
let openai, app, agent;

beforeEach(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env, { dispatch: false });
  agent = await app.admin.newWorkspace();
});
afterEach(async () => {
  vi.restoreAllMocks();
  await openai.stop();
  await app.stop();
});

let pictures = 0;
const buy = async () =>
  (await agent.call('generate_image', { prompt: `Picture ${++pictures}`, waitSeconds: 0 })).jobId;
const check = (jobId) => agent.call('check_job', { job_id: jobId, waitSeconds: 0 });
const reaches = (jobId, status) => expect.poll(() => app.statusOf(jobId)).toBe(status);
const claim = async () => (await claimJobs(app.studio, app.studio.dispatcher.store)).claims;
const health = () => app.host.serveApi(new Request(`${app.url}/api/health`));

describe('a store that could not take a picture', () => {
  const readOnly = Object.assign(new Error('Read-only file system'), { code: 'EROFS' });

  test.each([
    ['is nearly full', (fileStore) => vi.spyOn(fileStore, 'freeBytes').mockReturnValue(20 * MB)],
    ['EROFS', (fileStore) => vi.spyOn(fileStore, 'put').mockRejectedValue(readOnly)],
  ])('buys nothing, says "%s", and goes on when it can', async (words, spoil) => {
    const spoiled = spoil(app.studio.fileStore);
    app.studio.dispatcher.start();
    const jobId = await buy();

    await expect.poll(async () => (await check(jobId)).next).toContain(words);
    const stalled = await health();
    expect(stalled.status).toBe(503);
    expect((await stalled.json()).reason).toContain(words);
    expect(openai.received).toEqual([]);

    spoiled.mockRestore();
    await reaches(jobId, 'succeeded');
    expect((await health()).status).toBe(200);
  });

  test('has no more pictures on their way than there is room for', async () => {
    vi.spyOn(app.studio.fileStore, 'freeBytes').mockReturnValue(90 * MB);
    for (let n = 0; n < 4; n++) await buy();
    expect(await claim()).toHaveLength(2);
    expect(await claim()).toEqual([]);
  });
});

/** As if all that is recorded had happened that much earlier. */
async function sleep(hours) {
  const back = (column) => `"${column}" = "${column}" - interval '${hours} hours'`;
  await app.db.$transaction(async (tx) => {
    await tx.$executeRawUnsafe('SET LOCAL session_replication_role = replica');
    await tx.$executeRawUnsafe(`UPDATE "JobEvent" SET ${back('createdAt')}`);
    await tx.$executeRawUnsafe(`UPDATE "Job" SET ${['runAt', 'deadlineAt', 'sendBy'].map(back)}`);
    await tx.$executeRawUnsafe(`UPDATE "Installation" SET ${back('tendedAt')}`);
  });
}
const hoursLeft = async (id) =>
  ((await app.db.job.findUnique({ where: { id } })).deadlineAt - Date.now()) / HOUR_MS;

describe('deadlines stand still', () => {
  test('while the machine sleeps, in every state, also if the network is slow to wake', async () => {
    const inDoubt = await buy();
    const [{ job }] = await claim();
    await recordReport(app.studio, job, { event: { type: 'unknown', attempt: 1 } });
    const queued = await buy();
    await app.db.installation.updateMany({ data: { tendedAt: new Date() } });
    await sleep(8);
    await openai.stop();

    const due = await leaseDueJobs(app.studio, []);
    expect(due).toMatchObject([{ id: inDoubt, overdue: false }]);
    app.studio.dispatcher.start();
    await expect.poll(() => app.transitionsOf(queued)).toContain('T7');
    await openai.listen();

    await reaches(queued, 'succeeded');
    expect(await app.statusOf(inDoubt)).toBe('ambiguous');
    expect(await hoursLeft(inDoubt)).toBeCloseTo(0.25, 1);
  });

  test('but a job gains nothing from the idle time before it', async () => {
    await app.admin.call('pause_provider', { provider: 'openai' });
    await app.db.installation.updateMany({ data: { tendedAt: new Date(0) } });
    const jobId = await buy();
    await sleep(1);
    app.studio.dispatcher.start();
    await expect.poll(() => hoursLeft(jobId)).toBeCloseTo(6, 1);
  });

  test('in a held queue, which later purchases pass', async () => {
    const held = await buy();
    await holdQueue(app.db);
    await app.makeDue(held, { pastDeadline: true });
    app.studio.dispatcher.start();

    await reaches(await buy(), 'succeeded');
    expect(await check(held)).toMatchObject({
      status: 'queued',
      next: expect.stringContaining('until an administrator confirms'),
    });
    await releaseQueue(app.db);
    await reaches(held, 'succeeded');
  });
});

test('a process that wakes with a claim does not buy a job that has been written off', async () => {
  const jobId = await buy();
  const [stale] = await claim();
  const deadline = { event: { type: 'deadline' } };
  await recordReport(app.studio, stale.job, deadline, deadline);

  const { studio } = app;
  const shift = { services: studio, stopping: studio.closing, watch: new ProviderWatch(studio) };
  await sendJob(shift, { ...stale, claimedAtMs: stale.claimedAtMs - HOUR_MS });

  expect(openai.received).toEqual([]);
  expect(await app.transitionsOf(jobId)).toBe('T1 T2 T9 T11');
});
