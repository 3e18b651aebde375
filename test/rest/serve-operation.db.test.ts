import { expect, onTestFinished, test } from 'vitest';
import { startStudio } from '../support/studio';

test('a key that is revoked while its body arrives makes no new key', async () => {
  const app = await startStudio();
  onTestFinished(() => app.stop());
  const { key, keyId } = await app.admin.newKey(['admin']);
  // With no queue, it is pulled only once the door has let the key in.
  const body = new ReadableStream(
    {
      async pull(controller) {
        await app.admin.call('revoke_api_key', { keyId });
        controller.enqueue(Buffer.from('{"name":"Heir","scopes":["admin"]}'));
        controller.close();
      },
    },
    { highWaterMark: 0 },
  );
  const response = await app.fetch(`${app.url}/api/v1/create_api_key`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body,
    duplex: 'half',
  });
  expect(response.status).toBe(401);
  expect(await app.db.apiKey.count({ where: { name: 'Heir' } })).toBe(0);
});
