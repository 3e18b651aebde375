import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { transfer } from '@/lib/credits/ledger';
import { startOpenAiDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';

let app, openai;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});

test("fifty callers racing for ten pictures' worth of credit buy exactly ten", async () => {
  const agent = await app.admin.newWorkspace(30);
  const seriesId = await agent.newSeries();

  const answers = await Promise.all(
    Array.from({ length: 50 }, (_, n) =>
      agent.attempt('create_character_reference', {
        seriesId,
        name: 'Mara',
        requestId: `caller-${n}-of-50`,
      }),
    ),
  );

  const outcomes = answers.map(({ job, error }) => job?.status ?? error.code).sort();
  expect(outcomes).toEqual([
    ...Array(40).fill('insufficient_credits'),
    ...Array(10).fill('succeeded'),
  ]);
  expect(openai.received).toHaveLength(10);
  expect(await agent.wallet()).toEqual({ available: 0, held: 0, spent: 30 });
  expect(await app.db.work.count({ where: { workspaceId: agent.workspaceId } })).toBe(10);
});

test('a wallet that is one credit short buys nothing, and its last credit can be spent', async () => {
  const agent = await app.admin.newWorkspace(2);
  const order = { prompt: 'A fox', requestId: 'to-the-last-credit' };
  expect(await agent.refusal('generate_image', order)).toMatchObject({ needed: 3, available: 2 });
  await agent.grant(1);
  await agent.call('generate_image', order);
  expect(await agent.wallet()).toEqual({ available: 0, held: 0, spent: 3 });
});

describe('grants', () => {
  test('the first workspace starts with 1,000 credits, and a later one with none', async () => {
    expect((await app.admin.call('get_balance')).available).toBe(1000);
    expect((await (await app.admin.newWorkspace(0)).call('get_balance')).available).toBe(0);
  });

  test('one requestId grants once, and never another amount', async () => {
    const { workspaceId } = await app.admin.newWorkspace(0);
    const grant = { workspaceId, credits: 7, reason: 'Pilot', requestId: 'grant-once' };
    const balances = await Promise.all([1, 2, 3].map(() => app.admin.call('grant_credits', grant)));
    expect(balances.map(({ available }) => available)).toEqual([7, 7, 7]);
    expect((await app.admin.refusal('grant_credits', { ...grant, credits: 8 })).code).toBe(
      'request_conflict',
    );
  });

  test.each([0, -1, 1.5, 2_000_000_000, 2 ** 53])('a grant of %d is refused', async (credits) => {
    const error = await app.admin.refusal('grant_credits', {
      credits,
      reason: 'No',
      requestId: 'bad-grant',
    });
    expect(error.fields[0].path).toBe('credits');
  });
});

describe('the database itself refuses', () => {
  let workspaceId, jobId;

  beforeAll(async () => {
    const agent = await app.admin.newWorkspace(10);
    ({ workspaceId } = agent);
    ({ jobId } = (
      await agent.call('create_character_reference', {
        seriesId: await agent.newSeries(),
        name: 'Mara',
      })
    ).job);
  });

  const insert = (kind, credits) =>
    app.db.transfer.create({ data: { workspaceId, jobId, kind, credits } });

  test.each([
    [
      'a changed transfer',
      () => app.db.transfer.updateMany({ data: { reason: 'Edited' } }),
      /append-only/,
    ],
    ['a deleted transfer', () => app.db.transfer.deleteMany(), /append-only/],
    [
      'a changed version',
      () => app.db.flowVersion.updateMany({ data: { changes: {} } }),
      /append-only/,
    ],
    ['a negative amount', () => insert('grant', -1), /Transfer_positive/],
    ['a second hold', () => insert('hold', 3), /Unique constraint/],
    ['a release after the capture', () => insert('release', 3), /must add up to its hold/],
    ['a release of more than the price', () => insert('release', 4), /must add up to its hold/],
    [
      'a negative wallet',
      () => app.db.wallet.updateMany({ data: { available: -1 } }),
      /Wallet_not_negative/,
    ],
    [
      'an overdraft',
      () =>
        app.db.$transaction((tx) =>
          transfer(tx, workspaceId, [{ kind: 'revoke', credits: 8, reason: 'Test' }]),
        ),
      /overdraw/,
    ],
  ])('%s', async (_what, write, message) => {
    await expect(write()).rejects.toThrow(message);
  });
});
