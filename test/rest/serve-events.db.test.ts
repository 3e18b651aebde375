import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

/** What the key's event stream has brought while `act` ran. An event of our own marks the end. */
async function heardBy({ key }, act) {
  const headers = { authorization: `Bearer ${key}` };
  const { body } = await app.fetch(`${app.url}/api/events`, { headers });
  await act();
  app.studio.events.publish(agent.workspaceId, { type: 'members' });
  let text = '';
  for await (const chunk of body) {
    text += Buffer.from(chunk);
    if (text.includes('"members"')) break;
  }
  return text;
}

test('a key of one series hears nothing of another', async () => {
  const [seriesId, otherId] = [await agent.newSeries(), await agent.newSeries()];
  const key = await app.admin.newKey(['read'], agent.workspaceId, { seriesId });
  async function editBoth() {
    for (const flowId of [otherId, seriesId])
      await agent.call('save_flow', { flowId, visualStyle: 'Ink' });
  }
  const heard = await heardBy(key, editBoth);
  expect([heard.includes(seriesId), heard.includes(otherId)]).toEqual([true, false]);
});

test.each([
  ['pause_provider', {}],
  ['resume_provider', {}],
  ['save_provider_account', { key: 'a-key-for-the-test' }],
  ['remove_provider_account', {}],
])('every workspace hears of %s', async (operation, input) => {
  const act = () => app.admin.call(operation, { provider: 'openai', ...input });
  expect(await heardBy(agent, act)).toContain('{"type":"providers"}');
});
