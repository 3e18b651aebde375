import { afterAll, beforeAll, expect, test } from 'vitest';
import { picture } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let app, agent, seriesId, source;
const subject = { kind: 'character', name: 'Mara' };

async function upload(name) {
  const contentBase64 = (await picture(name)).toString('base64');
  return (await agent.call('upload_image', { fileName: `${name}.png`, contentBase64 })).uri;
}

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  source = await upload('source');
  seriesId = await agent.newSeries({
    styleImageUri: await upload('style'),
    characters: [{ name: 'Mara', visualDescription: 'Tall.', sourceImageUris: [source] }],
  });
  await app.admin.call('save_model', { id: 'faces', copyOf: 'sketch', inputRoles: ['identity'] });
});
afterAll(() => app.stop());

test('a receipt says in which role each file was sent', async () => {
  const { jobs } = await agent.call('create_candidates', { seriesId, subject });
  expect(jobs[0].references.map(({ role }) => role)).toEqual(['identity', 'style']);
  const edit = await agent.call('edit_image', { image: source, instruction: 'Red' });
  expect(edit.references.map(({ role }) => role)).toEqual(['edit']);
});

test('a role that the model does not honour is refused before any charge', async () => {
  const before = await agent.wallet();
  expect(
    await agent.refusal('create_candidates', { seriesId, subject, model: 'faces' }),
  ).toMatchObject({
    code: 'unsupported',
    message: 'faces takes no file for style, and would ignore "Series style".',
  });
  const edit = { image: source, instruction: 'Blue', model: 'faces' };
  expect((await agent.refusal('edit_image', edit)).code).toBe('unsupported');
  expect(await agent.wallet()).toEqual(before);
  const drawn = await agent.call('generate_image', {
    prompt: 'A fox',
    references: [source],
    model: 'faces',
  });
  expect(drawn.status).toBe('succeeded');
});

test('a plan skips what its model could not be sent', async () => {
  const other = await agent.newSeries({ styleImageUri: source });
  const plan = await agent.call('plan_generation', { seriesId: other, model: 'faces' });
  expect(plan).toMatchObject({ items: [], skipped: [{ code: 'unsupported_role' }] });
});
