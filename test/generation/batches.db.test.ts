import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { picture } from '../doubles/pictures';
import { recover } from '../support/recovery';
import { startStudio } from '../support/studio';

const THREAD = { checkpointer: 'pilot', thread_id: 'episode 1' };
let app, openai, agent;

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
});

const shots = (count) =>
  Array.from({ length: count }, (_, n) => ({ task_id: `shot-${n + 1}`, prompt: `Shot ${n + 1}` }));
const run = (tasks, input = {}) => agent.call('run_image_batch', { ...THREAD, tasks, ...input });
const submit = (tasks, input = {}) =>
  agent.call('submit_image_batch', { ...THREAD, tasks, ...input });
const refusal = (tasks) => agent.refusal('run_image_batch', { ...THREAD, tasks });
const get = (input = {}) => agent.call('get_image_batch', { ...THREAD, ...input });
const checksums = ({ tasks }) => tasks.map(({ job }) => job.image?.sha256);
const spent = async () => (await agent.call('get_balance')).spent;

test('a batch stores every picture, and a replay in any order charges nothing', async () => {
  const first = await run(shots(3));
  expect(first).toMatchObject({ ...THREAD, status: 'completed', next_tool: '' });
  expect(first.tasks).toMatchObject(
    shots(3).map(({ task_id }) => ({ task_id, reused: false, job: { status: 'succeeded' } })),
  );

  const spelledOut = shots(3).map((task) => ({
    ...task,
    operation: 'generate',
    size: '1024x1024',
    images: [],
  }));
  const again = await run(spelledOut.reverse(), { max_concurrency: 1 });

  expect(again.tasks.every(({ reused }) => reused)).toBe(true);
  expect(checksums(again).reverse()).toEqual(checksums(first));
  expect(checksums(await get())).toEqual(checksums(first));
  expect([openai.received.length, await spent()]).toEqual([3, 9]);
});

test('a longer batch buys only its new tasks, also when sent three times at once', async () => {
  await run(shots(2));
  const batches = await Promise.all([run(shots(4)), run(shots(4)), run(shots(4))]);
  expect(batches.flatMap(({ tasks }) => tasks).filter(({ reused }) => !reused)).toHaveLength(2);
  expect(openai.received).toHaveLength(4);
});

test('a task is named by all three names, within its workspace', async () => {
  await run(shots(1));
  await run(shots(1), { thread_id: 'episode 2' });
  await run(shots(1), { checkpointer: 'finale' });
  agent = await app.admin.newWorkspace();
  expect((await agent.refusal('get_image_batch', THREAD)).code).toBe('not_found');
  await run(shots(1));
  expect(openai.received).toHaveLength(4);
});

test.each([
  [undefined, 5],
  [2, 2],
])('with max_concurrency %s, %d are drawn at once', async (max_concurrency, atOnce) => {
  openai.hold();
  expect(await submit(shots(8), { max_concurrency })).toMatchObject({
    status: 'in_progress',
    next_tool: 'get_image_batch',
  });
  // A later job that is sent shows that the dispatcher has passed over the rest.
  await agent.call('generate_image', { prompt: 'Later', waitSeconds: 0 });
  await expect.poll(() => openai.received.map(({ prompt }) => prompt)).toContain('Later');
  expect((await agent.call('list_jobs', { status: 'submitting' })).jobs).toHaveLength(atOnce + 1);

  openai.release();
  expect((await get()).status).toBe('completed');
});

test.each([
  ['changed input', [{ task_id: 'shot-1', prompt: 'Changed' }], 'request_conflict'],
  ['an unknown picture', [{ task_id: 'bad', prompt: 'x', images: ['asset://img_0'] }], 'not_found'],
  [
    'an edit with no picture',
    [{ task_id: 'bad', prompt: 'x', operation: 'edit' }],
    'invalid_input',
  ],
  [
    'a size that the model does not draw',
    [{ task_id: 'bad', prompt: 'x', size: '99x99' }],
    'invalid_input',
  ],
  ['one id twice', [{ task_id: 'new', prompt: 'Twice' }], 'invalid_input'],
  ['21 tasks', shots(20), 'invalid_input'],
])('%s refuses the whole batch', async (_what, tasks, code) => {
  await run(shots(1));
  expect((await refusal([{ task_id: 'new', prompt: 'Fine' }, ...tasks])).code).toBe(code);
  expect((await get()).tasks).toHaveLength(1);
  expect(await agent.call('get_balance')).toMatchObject({ available: 97, held: 0 });
});

test('a batch that the wallet cannot cover whole buys nothing, and works after a top-up', async () => {
  agent = await app.admin.newWorkspace(8);
  expect(await refusal(shots(3))).toMatchObject({
    code: 'insufficient_credits',
    needed: 9,
    available: 8,
  });
  expect(openai.received).toEqual([]);
  await agent.grant(1);
  expect((await run(shots(3))).status).toBe('completed');
});

test('an edit task sends its picture', async () => {
  const { tasks } = await run(shots(1));
  const edited = await run([
    { task_id: 'fix', operation: 'edit', prompt: 'Brighter', images: [tasks[0].job.image.uri] },
  ]);
  expect(openai.bill[1].references).toEqual([openai.bill[0].result]);
  expect(edited.tasks[0].job.references).toMatchObject([{ label: 'Picture to edit' }]);
});

test('one rejected shot of six leaves the others, is not resent by a replay, and follows its retry', async () => {
  openai.faultFor = ({ prompt }) => (prompt === 'Shot 4' ? 'bad_request' : undefined);
  const first = await run(shots(6));
  expect(first).toMatchObject({
    status: 'attention_required',
    next_tool: 'inspect_generation_job',
    note: expect.stringContaining('"shot-4"'),
  });
  expect(first.tasks.map(({ error }) => error?.code)).toEqual([
    undefined,
    undefined,
    undefined,
    'provider_rejected',
    undefined,
    undefined,
  ]);

  openai.faultFor = () => undefined;
  expect((await run(shots(6))).status).toBe('attention_required');
  const { job: retry } = await recover(agent, first.tasks[3].job.jobId, 'retry');
  const last = await run(shots(6));

  expect(last.status).toBe('completed');
  expect(last.tasks[3].job.jobId).toBe(retry.jobId);
  expect(checksums(last).toSpliced(3, 1)).toEqual(checksums(first).toSpliced(3, 1));
  expect([openai.received.length, await spent()]).toEqual([7, 18]);
  expect(await agent.call('get_work', { workId: retry.workId })).toMatchObject({
    status: 'completed',
    totalCredits: 18,
  });
});

test('a task with an unknown outcome is never sent again, before or after its deadline', async () => {
  openai.failNext('dropped_socket');
  const { tasks, note } = await run(shots(1));
  expect(tasks).toMatchObject([
    { job: { status: 'ambiguous' }, error: { code: 'outcome_unknown' } },
  ]);
  expect(note).toContain('never sent again');
  await run(shots(1));

  await app.makeDue(tasks[0].job.jobId, { pastDeadline: true });
  await expect.poll(() => app.statusOf(tasks[0].job.jobId)).toBe('failed');
  expect((await run(shots(1))).status).toBe('attention_required');
  expect([openai.received.length, await spent()]).toEqual([1, 0]);
});

test('a file that fails its checksum is reported, and drawn again only by an explicit retry', async () => {
  const [{ job }] = (await run(shots(2))).tasks;
  writeFileSync(
    join(app.studio.fileStore.folder, agent.workspaceId, job.image.uri.slice(8)),
    await picture('swapped'),
  );

  for (const batch of [await run(shots(2)), await submit(shots(2)), await get()]) {
    expect(batch.status).toBe('attention_required');
    expect(batch.tasks.map(({ error }) => error?.code)).toEqual(['image_corrupt', undefined]);
  }
  expect(openai.received).toHaveLength(2);

  await recover(agent, job.jobId, 'retry');
  expect((await get()).status).toBe('completed');
});

test('cancel_work returns the credits of what is queued, and keeps what arrives', async () => {
  openai.hold();
  const { workId } = (await submit(shots(4), { max_concurrency: 1 })).tasks[0].job;
  await expect.poll(() => openai.received).toHaveLength(1);

  const { jobs } = await agent.call('cancel_work', { workId });
  expect(jobs).toMatchObject([
    { status: 'submitting', cancelRequested: true },
    ...Array(3).fill({ status: 'cancelled' }),
  ]);
  openai.release();

  expect((await agent.call('get_work', { workId, waitSeconds: 60 })).status).toBe(
    'attention_required',
  );
  expect(await agent.call('get_balance')).toMatchObject({ held: 0, spent: 3 });
  expect((await run(shots(4))).tasks[3].error.code).toBe('cancelled');
  expect(openai.received).toHaveLength(1);
});

test('a long thread is read in pages, and a finished page does not pass for the thread', async () => {
  await run(shots(2));
  openai.hold();
  await submit(shots(3));
  const first = await get({ limit: 2, waitSeconds: 0 });
  expect(first).toMatchObject({
    status: 'in_progress',
    next_tool: 'get_image_batch',
    tasks: [{ task_id: 'shot-1' }, { task_id: 'shot-2' }],
  });

  openai.release();
  expect(await get({ limit: 2 })).toMatchObject({ status: 'completed', next_tool: '' });
  expect((await get({ cursor: first.nextCursor })).tasks).toMatchObject([{ task_id: 'shot-3' }]);
});

test('a batch survives a restart', async () => {
  openai.hold();
  await submit(shots(4), { max_concurrency: 1 });
  await expect.poll(() => openai.received).toHaveLength(1);
  const closing = app.close();
  openai.release();
  await closing;
  expect(openai.received).toHaveLength(1);

  app = await startStudio(openai.env, { storage: app.storage });
  agent = app.clientFor(agent.key);
  expect((await get()).status).toBe('completed');
  expect(openai.received.map(({ prompt }) => prompt)).toEqual(shots(4).map(({ prompt }) => prompt));
});
