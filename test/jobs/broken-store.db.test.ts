import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { startFalDouble } from '../doubles/fal';
import { recover } from '../support/recovery';
import { startStudio } from '../support/studio';

let fal, app, agent;

beforeAll(async () => {
  fal = await startFalDouble();
  app = await startStudio(fal.env);
});
afterAll(async () => {
  await app.stop();
  await fal.stop();
});
beforeEach(async () => {
  agent = await app.admin.newWorkspace();
});
afterEach(() => vi.restoreAllMocks());

test.each([
  ['read', 'get'],
  ['written to', 'put'],
])('a hold ends at its deadline although the store cannot be %s', async (_, method) => {
  const release = fal.hold();
  const { jobId } = await agent.call('generate_image', { prompt: 'A lighthouse' });
  await expect.poll(() => app.statusOf(jobId)).toBe('submitted');
  // The picture is ready at the last look, and no sooner.
  await app.close();
  release();
  app = await startStudio(fal.env, { storage: app.storage, dispatch: false });
  agent = app.clientFor(agent.key);
  const broken = vi.spyOn(app.studio.fileStore, method).mockRejectedValue(new Error('EIO'));
  await app.makeDue(jobId, { pastDeadline: true });

  app.studio.dispatcher.start();
  await expect.poll(() => app.statusOf(jobId)).toBe('failed');

  broken.mockRestore();
  expect((await recover(agent, jobId, 'observe')).job.image).toBeDefined();
  expect(await agent.call('get_balance')).toMatchObject({ available: 100, held: 0, spent: 0 });
});
