import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';

const ANNOTATIONS = { context: 'Checks the balance.', llm_model: 'a-model', conversation_id: 'c1' };
let app, agent, editor;

const list = (filters = {}) =>
  app.admin.call('list_activity', { workspaceId: agent.workspaceId, ...filters });
const operations = async (filters) => (await list(filters)).entries.map((one) => one.operation);

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  editor = await app.addMember(agent.workspaceId, 'editor');
  await agent.call('get_balance', ANNOTATIONS);
  await agent.refusal('get_flow', { flowId: 'missing' });
  await editor.newSeries();
  await editor.call('list_flows');
});
afterAll(() => app.stop());

test('says at once who called what, with what an agent said about it', async () => {
  expect((await list()).entries).toMatchObject([
    { operation: 'save_flow', door: 'browser', userName: 'The editor' },
    { operation: 'get_flow', errorCode: 'not_found' },
    {
      operation: 'get_balance',
      door: 'rest',
      keyName: 'Test agent',
      workspaceName: 'Test workspace',
      context: 'Checks the balance.',
      llmModel: 'a-model',
      conversation: 'c1',
    },
  ]);
});

test('filters', async () => {
  expect(await operations({ userId: editor.userId })).toEqual(['save_flow']);
  expect(await operations({ keyId: agent.keyId })).toEqual(['get_flow', 'get_balance']);
  expect(await operations({ door: 'browser' })).toEqual(['save_flow']);
  expect(await operations({ operation: 'get_flow' })).toEqual(['get_flow']);
  expect(await operations({ conversation: 'c1' })).toEqual(['get_balance']);
  expect(await operations({ errorsOnly: true })).toEqual(['get_flow']);
  expect(await operations({ workspaceId: undefined })).toContain('create_workspace');
});

test('pages', async () => {
  const { nextCursor: cursor } = await list({ limit: 2 });
  const last = await list({ limit: 1, cursor });
  expect(last).toEqual({ entries: [expect.objectContaining({ operation: 'get_balance' })] });
});

test('offers the filters that occur in it, to administrators only', async () => {
  const { workspaceId, keyId } = agent;
  expect(await app.admin.call('list_activity_filters', { workspaceId })).toEqual({
    members: expect.arrayContaining([{ id: editor.userId, name: 'The editor' }]),
    keys: [{ id: keyId, name: 'Test agent' }],
    operations: ['get_balance', 'get_flow', 'save_flow'],
  });
  expect((await editor.refusal('list_activity')).code).toBe('forbidden');
});
