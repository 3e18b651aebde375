import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { ADMIN, ADMIN_ENV, apiClient, MARA } from '../support/api';
import { findTools } from '../support/find-tools.js';
import { startPostgres } from '../support/postgres-server.js';
import { startS3 } from '../support/s3-server.js';
import { scratchFolder } from '../support/storage';
import { runCommand } from './server';

const { postgres, weedPath } = findTools();
const MODEL = 'gpt-image-2.6-sunburst';
const [BATCHES, BATCH_SIZE] = [50, 20];
const JOBS = BATCHES * BATCH_SIZE;
const CONCURRENCY = 24;
/** These only stop a hang. */
const PATIENCE = { timeout: 480_000, interval: 100 };
const TIMEOUT_MS = 900_000;

/** Each process has a data folder of its own, as on a machine of its own. */
async function launch(args: string[], env) {
  const run = runCommand(args, env);
  onTestFinished(async () => void (run.child.kill('SIGKILL'), await run.ended));
  await new Promise((resolve, reject) => {
    run.child.stdout.on('data', () => /is running.*\n/.test(run.output()) && resolve(null));
    void run.ended.then(({ output }) => reject(new Error(`${args[0]} did not start:\n${output}`)));
  });
  return { ...run, url: /running at (\S+)/.exec(run.output())?.[1] };
}

async function startCluster() {
  const [database, s3, openai] = await Promise.all([
    startPostgres(postgres.binaries),
    startS3(weedPath, scratchFolder()),
    startOpenAiDouble(),
  ]);
  onTestFinished(async () => void (await Promise.all([s3.stop(), openai.stop(), database.stop()])));
  const env = {
    ...ADMIN_ENV,
    ...s3.env,
    ...openai.env,
    DATABASE_URL: database.url,
    AUTH_SECRET: 's'.repeat(32),
    FLOW_STUDIO_CONCURRENCY: String(CONCURRENCY),
  };
  const newWorker = () => launch(['worker'], env);
  const newWeb = () => launch(['start', '--no-worker', '--port', '0'], env);
  // All at once, on an empty database and an empty bucket.
  const [one, two, ...workers] = await Promise.all(
    [newWeb, newWeb, newWorker, newWorker, newWorker].map((start) => start()),
  );
  async function sql(text) {
    const client = new pg.Client(database.url);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }
  return { env, database, openai, webs: [one, two], workers, newWorker, sql };
}

test.runIf(postgres?.binaries && weedPath)(
  `two web processes and three workers take ${JOBS} jobs through kills and a crash of the database`,
  { timeout: TIMEOUT_MS },
  async () => {
    const { env, database, openai, webs, workers, newWorker, sql } = await startCluster();
    const admin = apiClient(webs[0].url, ADMIN.key);
    const agents = await Promise.all([1, 2, 3].map(() => admin.newWorkspace(100_000)));
    for (const { workspaceId } of agents)
      await admin.call('set_failure_allowance', { workspaceId, limitCredits: 100_000 });
    const through = (web: number, agent = 0) => apiClient(webs[web].url, agents[agent].key);

    const batches = Array.from({ length: BATCHES }, (_, batch) => batch).values();
    const submitBatches = async (web: number) => {
      for (const batch of batches) {
        const tasks = Array.from({ length: BATCH_SIZE }, (_, task) => ({
          task_id: `${task}`,
          prompt: `Picture ${batch}.${task}`,
          model: MODEL,
        }));
        const input = { checkpointer: 'cluster', thread_id: `${batch}`, tasks };
        // As a caller would: the same batch again, until it is answered.
        await expect
          .poll(() => through(web, batch % 3).call('submit_image_batch', input), PATIENCE)
          .toHaveProperty('tasks');
      }
    };
    const submitting = Promise.all([submitBatches(0), submitBatches(1)]);

    const replacements = [];
    /** Strikes once so many were sent, while the provider has every request that it may have. */
    async function strikeAfter(sent: number, strike: () => unknown) {
      await expect.poll(() => openai.received.length, PATIENCE).toBeGreaterThan(sent);
      const release = openai.hold();
      const inFlight = () => sql(`SELECT FROM "Job" WHERE status = 'submitting'`);
      await expect.poll(inFlight, PATIENCE).toHaveLength(CONCURRENCY);
      await Promise.all(replacements);
      await strike();
      release();
    }
    function replace(index: number, signal: NodeJS.Signals) {
      const { child, ended } = workers[index];
      child.kill(signal);
      replacements.push(newWorker().then((worker) => (workers[index] = worker)));
      return ended;
    }
    const busiestWorker = () => {
      const lines = workers.map(({ output }) => output().length);
      return lines.indexOf(Math.max(...lines));
    };
    let drained;
    await strikeAfter(100, () => replace(busiestWorker(), 'SIGKILL'));
    await strikeAfter(300, () => database.crash(() => openai.release()));
    await strikeAfter(500, async () => {
      await Promise.all(workers.map((_, index) => replace(index, 'SIGKILL')));
      // As if their leases had run out.
      await sql(`UPDATE "Job" SET "runAt" = now() WHERE status = 'submitting'`);
    });
    await strikeAfter(700, () => void (drained = replace(busiestWorker(), 'SIGTERM')));
    await Promise.all([submitting, ...replacements]);
    expect(await drained).toMatchObject({ code: 0 });

    // What one process takes, a worker draws, and the other announces and serves.
    const headers = { authorization: `Bearer ${agents[0].key}` };
    const events = (await fetch(`${webs[1].url}/api/events`, { headers })).body;
    const uploaded = await picture('A sketch');
    const { uploadId } = await through(0).upload(uploaded);
    const { uri } = await through(1).call('upload_image', { fileName: 'a.png', uploadId });
    const last = { prompt: 'The last', model: MODEL, references: [uri], waitSeconds: 600 };
    const { jobId, image } = await through(0).call('generate_image', last);
    const served = await fetch(image.previewUrl.replace(webs[0].url, webs[1].url));
    expect(sha256(Buffer.from(await served.arrayBuffer()))).toBe(image.sha256);
    expect(openai.received.find(({ prompt }) => prompt === 'The last').references).toEqual([
      uploaded,
    ]);
    const flowId = await through(0).newSeries({
      characters: [{ ...MARA, referenceImageUri: uri }],
    });
    const { downloadUrl } = await through(0).call('export_file', { flowId, format: 'images_zip' });
    const zip = await fetch(downloadUrl.replace(webs[0].url, webs[1].url));
    expect(Buffer.from(await zip.arrayBuffer()).includes(uploaded)).toBe(true);
    let heard = '';
    const itsEnd = new RegExp(`${jobId}[^}]+"succeeded"`);
    for await (const chunk of events) if (itsEnd.test((heard += Buffer.from(chunk)))) break;
    expect(heard).toMatch(itsEnd);

    // A request whose reply died with its worker stays ambiguous for 15 minutes, which we skip.
    const openJobs = async () => {
      await sql(`UPDATE "Job" SET "deadlineAt" = now(), "runAt" = now() WHERE id IN (
        SELECT id FROM "Job" WHERE status = 'ambiguous' FOR NO KEY UPDATE SKIP LOCKED)`);
      await admin.call('resume_provider', { provider: 'openai' });
      return sql(`SELECT status FROM "Job" WHERE "endedAt" IS NULL`);
    };
    await expect.poll(openJobs, { ...PATIENCE, interval: 500 }).toEqual([]);

    const jobs = await sql(`SELECT status, "order"->>'prompt' AS prompt, sha256
      FROM "Job" LEFT JOIN "Asset" ON "Asset".id = "assetId"`);
    const drawn = new Map(openai.received.map(({ prompt, result }) => [prompt, sha256(result)]));
    const succeeded = jobs.filter(({ status }) => status === 'succeeded');
    console.log(`${succeeded.length} of ${jobs.length} succeeded, and ${drawn.size} were sent.`);
    expect(jobs).toHaveLength(JOBS + 1);
    expect(drawn.size, 'no job was sent twice').toBe(openai.received.length);
    expect(succeeded.filter((job) => job.sha256 !== drawn.get(job.prompt))).toEqual([]);
    // Two rounds of kills and a crash can each cost what was in flight, and no more.
    expect(jobs.length - succeeded.length).toBeGreaterThan(0);
    expect(jobs.length - succeeded.length).toBeLessThanOrEqual(3 * CONCURRENCY);
    expect(await runCommand(['audit'], env).ended).toMatchObject({ code: 0 });
    for (const { child, output } of [...webs, ...workers]) {
      expect(child.exitCode).toBeNull();
      expect(output()).not.toMatch(/Picture \d|Unhandled|Warning/);
    }
    for (const { output } of webs) expect(output()).not.toContain('"msg":"job"');
  },
);
