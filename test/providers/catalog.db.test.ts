import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { syncCatalog } from '@/lib/providers/catalog/change-catalog';
import { startOpenAiDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';

const MODEL = 'gpt-image-2.6-sunburst';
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
  await app.db.catalogModel.deleteMany();
  await syncCatalog(app.db);
  agent = await app.admin.newWorkspace(10);
});

const models = () => agent.call('list_models');
const ids = async () => (await models()).models.map(({ id }) => id);

describe('the catalog', () => {
  test('lists only the models of providers that are set up', async () => {
    expect(await models()).toMatchObject({ defaultModel: MODEL });
    expect(new Set((await models()).models.map(({ provider }) => provider))).toEqual(
      new Set(['openai', 'sketch']),
    );
  });

  test('tells open tabs of an edit, and of a provider that is paused', async () => {
    const publish = vi.spyOn(app.studio.events, 'publish');
    onTestFinished(() => publish.mockRestore());
    onTestFinished(() => app.db.providerPause.deleteMany());
    const heard = () =>
      publish.mock.calls.filter(
        ([id, { type }]) => id === agent.workspaceId && type === 'providers',
      );
    await app.admin.call('save_model', { id: MODEL, priceCredits: 5 });
    expect(heard()).toHaveLength(1);
    openai.failNext('no_credit');
    await agent.refusal('generate_image', { prompt: 'A lighthouse' });
    expect(heard()).toHaveLength(2);
  });

  test('raises its version with each change, and with nothing else', async () => {
    const { catalogVersion } = await models();
    const raisedBy = async (operation, input) =>
      (await app.admin.call(operation, input)).catalogVersion - catalogVersion;
    expect(await raisedBy('save_model', { id: MODEL, priceCredits: 5 })).toBe(1);
    expect(await raisedBy('save_model', { id: MODEL, priceCredits: 5 })).toBe(1);
    expect(await raisedBy('remove_model', { id: 'sketch' })).toBe(2);
    await syncCatalog(app.db);
    expect(await raisedBy('list_catalog')).toBe(2);
    expect((await models()).models[0]).toMatchObject({ priceCredits: 5, takesMask: true });
    expect(await ids()).not.toContain('sketch');
  });

  test("a new release's price replaces a shipped one", async () => {
    await app.db
      .$executeRaw`UPDATE "CatalogModel" SET definition = definition || '{"priceCredits": 77}'`;
    const { catalogVersion } = await models();
    await syncCatalog(app.db);
    expect(await models()).toMatchObject({ catalogVersion: catalogVersion + 1 });
    expect((await models()).models[0].priceCredits).toBe(3);
  });

  test('takes a quality tier as a model of its own', async () => {
    await app.admin.call('save_model', {
      id: 'sunburst-high',
      copyOf: MODEL,
      quality: 'high',
      priceCredits: 9,
    });
    expect((await models()).defaultModel).toBe(MODEL);
    await app.admin.call('save_model', { id: 'sunburst-high', makeDefault: true });

    expect(await agent.call('generate_image', { prompt: 'A fox' })).toMatchObject({
      model: 'sunburst-high',
      priceCredits: 9,
    });
    expect(openai.bill[0].fields).toMatchObject({ model: MODEL, quality: 'high' });
  });

  test('charges an open job the price that it was admitted at', async () => {
    openai.hold();
    const { jobId } = await agent.call('generate_image', { prompt: 'A fox', waitSeconds: 0 });
    await app.admin.call('save_model', { id: MODEL, priceCredits: 8 });
    openai.release();
    await agent.call('check_job', { job_id: jobId, waitSeconds: 60 });
    expect(await agent.call('get_balance')).toMatchObject({ available: 7, spent: 3 });
  });

  test.each([-1, 0, 1.5, '3 credits'])(
    'refuses a price of %s when it is saved, and a model that has it',
    async (priceCredits) => {
      expect((await app.admin.refusal('save_model', { id: MODEL, priceCredits })).code).toBe(
        'invalid_input',
      );

      const { definition } = await app.db.catalogModel.findUnique({ where: { id: MODEL } });
      await app.db.catalogModel.update({
        where: { id: MODEL },
        data: { definition: { ...definition, priceCredits } },
      });
      expect(
        (await agent.refusal('generate_image', { prompt: 'A fox', model: MODEL })).message,
      ).toContain('no valid priceCredits');
      expect(await ids()).not.toContain(MODEL);
      expect(await agent.call('get_balance')).toMatchObject({ available: 10, held: 0 });
    },
  );
});

describe.each([
  ['no_credit', /no credit/],
  ['bad_key', /key/],
])('a provider that answers %s', (fault, reason) => {
  async function pauseIt() {
    openai.failNext(fault);
    await agent.refusal('generate_image', { prompt: 'First' });
    return agent.call('generate_image', { prompt: 'Second', waitSeconds: 0 });
  }
  const outcome = async ({ jobId }) =>
    (await agent.call('check_job', { job_id: jobId, waitSeconds: 60 })).status;

  test('is paused with a message, holds up no other provider, and goes on when resumed', async () => {
    const waiting = await pauseIt();
    expect(waiting.next).toMatch(reason);
    expect((await models()).pausedProviders).toMatchObject([
      { provider: 'openai', reason: expect.stringMatching(reason) },
    ]);
    expect(
      (await agent.call('generate_image', { prompt: 'A lighthouse', model: 'sketch' })).status,
    ).toBe('succeeded');
    expect(openai.received).toHaveLength(1);

    await app.admin.call('resume_provider', { provider: 'openai' });
    expect(await outcome(waiting)).toBe('succeeded');
  });

  test('is tried with one job at a time, until it works', async () => {
    const pauseRunsOut = async () => {
      await app.db.providerPause.updateMany({ data: { retryAt: new Date(0) } });
      app.studio.dispatcher.wake();
    };
    const [second, third] = [
      await pauseIt(),
      await agent.call('generate_image', { prompt: 'Third', waitSeconds: 0 }),
    ];

    openai.failNext(fault);
    await pauseRunsOut();
    expect(await outcome(second)).toBe('failed');
    expect(await app.statusOf(third.jobId)).toBe('queued');
    expect((await models()).pausedProviders).toMatchObject([{ cause: 'account' }]);

    await pauseRunsOut();
    expect(await outcome(third)).toBe('succeeded');
    expect((await models()).pausedProviders).toEqual([]);
  });
});
