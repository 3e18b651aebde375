import { expect, onTestFinished, test, vi } from 'vitest';
import { recoveryInput } from '../support/recovery';
import { startStudio } from '../support/studio';

test('a key that is revoked while its recovery is under way cancels nothing', async () => {
  const app = await startStudio({}, { dispatch: false });
  onTestFinished(() => app.stop());
  const agent = await app.admin.newWorkspace();
  const { jobId } = await agent.call('generate_image', { prompt: 'A fox', waitSeconds: 0 });
  const input = await recoveryInput(agent, jobId, 'cancel');

  // The providers are read after the key is checked, and before the transaction.
  const { providers } = app.studio;
  vi.spyOn(providers, 'read').mockImplementationOnce(async () => {
    await app.db.apiKey.update({ where: { id: agent.keyId }, data: { revokedAt: new Date() } });
    return providers.fromSettings;
  });
  expect((await agent.refusal('recover_generation_job', input)).code).toBe('unauthenticated');
  expect(await app.statusOf(jobId)).toBe('queued');
});
