import { randomUUID } from 'node:crypto';
import { addSpeechAccount } from '../doubles/openai';
import { MARA } from '../support/api';
import { backdateJob, backdateTransfers, sumMonthsAgain } from './backdate';

const HOUR_MS = 3_600_000;
const hoursAgo = (hours) => new Date(Date.now() - hours * HOUR_MS).toISOString();

/** In New York, March 2025 begins at 05:00 UTC and, the clocks having changed, ends at 04:00 UTC. */
const MOMENTS = [
  '2025-02-10T12:00:00Z',
  '2025-03-01T04:59:59.999Z',
  '2025-03-01T05:00:00Z',
  '2025-03-09T04:30:00Z',
  '2025-03-10T04:30:00Z',
  '2025-03-31T18:30:00Z',
  '2025-04-01T03:59:59.999Z',
  '2025-04-01T04:00:00Z',
  hoursAgo(200),
  hoursAgo(50),
  hoursAgo(1),
];

export const FORMULAS = { series: '=1+1', key: '@SUM(A1)', reason: '-2+3\n=cmd|"x";+4' };

/** Two busy workspaces and a young one, with every kind of transfer and of ending. */
export async function seedLedger(app, openai, speech) {
  const { admin, db } = app;
  const harbour = await admin.newWorkspace(500);
  const orbit = await admin.newWorkspace(300);
  const young = await admin.newWorkspace(40);
  await backdateTransfers(db, { kind: 'grant' }, new Date('2025-02-01T12:00:00Z'));
  const member = await app.addMember(harbour.workspaceId, 'editor');
  const formula = await admin.newKey(['read', 'generate'], orbit.workspaceId, {
    name: FORMULAS.key,
  });
  const lights = await harbour.newSeries({ name: 'Lumières' });
  const sums = await orbit.newSeries({ name: FORMULAS.series });

  async function buy(client, fields, boughtAt, endedAt = boughtAt) {
    const requestId = randomUUID();
    await (fields.text
      ? client.call('generate_speech', { voiceId: 'low', requestId, ...fields })
      : client.attempt('generate_image', { prompt: 'A lighthouse', requestId, ...fields }));
    const job = await db.job.findFirstOrThrow({ where: { work: { requestId } } });
    if (fields.prompt === 'Lost')
      await admin.call('give_up_job', { job_id: job.id, workspaceId: job.workspaceId });
    await backdateJob(db, job.id, new Date(boughtAt), new Date(endedAt));
    return job;
  }

  async function adjust(operation, input, at) {
    const requestId = randomUUID();
    await admin.call(operation, { reason: FORMULAS.reason, requestId, ...input });
    await backdateTransfers(db, { requestId }, new Date(at));
  }

  const buyers = [
    [harbour, { seriesId: lights }],
    [member, { model: 'sketch' }],
    [formula, { seriesId: sums, model: 'gpt-image-2.6-flare' }],
  ];
  const jobs = [];
  for (const [index, moment] of MOMENTS.entries()) {
    for (const [client, fields] of buyers.filter((_, place) => (index + place) % 4 !== 3))
      jobs.push(await buy(client, fields, moment));
  }
  await buy(young, {}, hoursAgo(30));
  // Held over each end of the month.
  await buy(harbour, {}, '2025-03-01T04:59:00Z', '2025-03-01T05:01:00Z');
  await buy(member, { seriesId: lights }, '2025-04-01T03:59:00Z', '2025-04-01T04:01:00Z');

  await addSpeechAccount(admin, speech, { creditsPer1000Characters: 0, creditsPerMinute: 120 });
  await admin.call('save_model', { id: 'free', copyOf: 'sketch', priceCredits: 0 });
  // Of the 14 credits that are held, it uses 6.
  const line = { text: 'The harbour lights are out now', seriesId: lights };
  const take = await buy(harbour, line, '2025-03-11T12:00:00Z');
  await buy(harbour, { model: 'free' }, '2025-03-11T13:00:00Z');

  openai.failNext('moderation', 'bad_request', 'dropped_socket', 'dropped_socket');
  await buy(harbour, { prompt: 'Refused, and perhaps billed' }, '2025-03-12T12:00:00Z');
  await buy(formula, { prompt: 'Refused for nothing' }, '2025-03-13T12:00:00Z');
  await buy(member, { prompt: 'Lost', seriesId: lights }, '2025-03-14T12:00:00Z');
  await buy(harbour, { prompt: 'Still held' }, '2025-03-20T12:00:00Z');

  await adjust('refund_job', { job_id: jobs[0].id, credits: 2 }, '2025-03-15T12:00:00Z');
  await adjust('refund_job', { job_id: jobs[2].id }, '2025-04-02T12:00:00Z');
  await adjust('refund_job', { job_id: jobs[0].id, credits: 1 }, hoursAgo(2));
  await adjust('refund_job', { job_id: take.id, credits: 1 }, '2025-03-16T12:00:00Z');
  const { workspaceId } = orbit;
  await adjust('revoke_credits', { workspaceId, credits: 70 }, '2025-03-05T12:00:00Z');
  await adjust('grant_credits', { workspaceId, credits: 25 }, '2025-04-01T03:00:00Z');

  // One picture is kept and then replaced; the next is kept twice, and another for an outfit.
  const uris = jobs.filter((job) => job.flowId === lights).map((job) => `asset://${job.assetId}`);
  const keep = (characters) => harbour.call('save_flow', { flowId: lights, characters });
  await keep([{ name: 'Mara', referenceImageUri: uris[2] }]);
  await keep([
    { name: 'Mara', referenceImageUri: uris[3] },
    {
      ...MARA,
      name: 'Twin',
      referenceImageUri: uris[3],
      outfits: [{ name: 'Rain', description: 'A yellow coat', referenceImageUri: uris[4] }],
    },
  ]);
  await app.studio.dispatcher.drain();
  await sumMonthsAgain(db);
  return {
    harbour,
    orbit,
    young,
    member,
    take,
    keptUris: [uris[3], uris[4]],
    refundedJob: jobs[0],
  };
}
