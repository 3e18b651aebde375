import { describe, expect, onTestFinished, test } from 'vitest';
import { ADMIN } from '../support/api';
import { startStudio } from '../support/studio';

const ATTENDED = {
  FLOW_STUDIO_ADMIN_EMAIL: '',
  FLOW_STUDIO_ADMIN_PASSWORD: '',
  FLOW_STUDIO_ADMIN_KEY: '',
};

const tokenOf = (app) => new URL(app.setUpLink).searchParams.get('token');

async function setUp(app, token, fields = {}) {
  const body = JSON.stringify({ token, email: ADMIN.email, password: ADMIN.password, ...fields });
  return (await app.fetch(`${app.url}/api/setup`, { method: 'POST', body })).status;
}

test('the set-up link is stored hashed, replaced at each start, and works once', async () => {
  const first = await startStudio(ATTENDED);
  await first.close();
  const app = await startStudio(ATTENDED, { storage: first.storage });
  onTestFinished(app.stop);
  const token = tokenOf(app);

  expect(JSON.stringify(await app.db.installation.findMany())).not.toContain(token);
  expect(await app.host.auth.defaultChoices()).toEqual([]);
  expect(await setUp(app, tokenOf(first))).toBe(403);
  expect(await setUp(app, '')).toBe(403);
  expect(await setUp(app, token, { password: 'short' })).toBe(400);

  const racing = await Promise.all([
    setUp(app, token),
    setUp(app, token, { email: 'second@example.com' }),
  ]);
  expect(racing.sort()).toEqual([200, 404]);
  expect(await setUp(app, token)).toBe(404);
  expect(await app.db.wallet.findMany()).toMatchObject([{ available: 1000 }]);
});

test('the unattended settings are ignored once an administrator exists', async () => {
  const first = await startStudio();
  await first.close();
  const app = await startStudio(
    { FLOW_STUDIO_ADMIN_EMAIL: 'second@example.com', FLOW_STUDIO_ADMIN_KEY: 'bad' },
    { storage: first.storage },
  );
  onTestFinished(app.stop);

  expect(app.setUpLink).toBeNull();
  expect(await app.db.user.findMany()).toMatchObject([
    { email: ADMIN.email, isAdministrator: true },
  ]);
  expect((await app.admin.call('get_balance')).available).toBe(1000);
});

describe('a key in the environment', () => {
  const KEY = {
    OPENAI_API_KEY: 'sk-for-another-program',
    OPENAI_BASE_URL: 'http://127.0.0.1:9/v1',
  };
  const defaultOf = async (app) => (await (await app.signIn()).call('list_models')).defaultModel;

  test('is asked about, and the answer outlasts a restart', async () => {
    const first = await startStudio({ ...ATTENDED, ...KEY });
    const choices = await first.host.auth.defaultChoices();
    expect(choices.map(({ provider }) => provider)).toEqual(['openai', 'sketch']);
    expect(await setUp(first, tokenOf(first), { defaultModel: 'comfyui' })).toBe(400);
    expect(await setUp(first, tokenOf(first), { defaultModel: 'sketch' })).toBe(200);
    await first.close();

    const app = await startStudio(KEY, { storage: first.storage });
    onTestFinished(app.stop);
    expect(await defaultOf(app)).toBe('sketch');
    expect(await app.db.catalogModel.count({ where: { edited: true } })).toBe(0);
  });

  test('makes the default where nobody is asked', async () => {
    const app = await startStudio(KEY);
    onTestFinished(app.stop);
    expect(await defaultOf(app)).toBe('gpt-image-2.6-sunburst');
  });
});
