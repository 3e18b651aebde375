import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { picture } from '../doubles/pictures';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

let app, agent, editor, colleague, flowId, images, link;

const review = (action, { uri }, text?) =>
  agent.call('review_candidates', { seriesId: flowId, decisions: [{ uri, action, text }] });
const create = (input = {}, by = editor) =>
  by.call('create_review_link', { flowId, title: 'Round 1', ...input });
const open = (path = '', { reviewUrl } = link) =>
  app.fetch(reviewUrl.replace('/review/', '/api/reviews/') + path);
const reply = (fields, { reviewUrl } = link) =>
  app.fetch(reviewUrl.replace('/review/', '/api/reviews/'), {
    method: 'POST',
    body: JSON.stringify({ position: 0, name: 'Client', ...fields }),
  });
const unread = async (person) =>
  (await person.call('list_unread_replies')).series.find((one) => one.flowId === flowId)?.count;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  editor = await app.addMember(agent.workspaceId, 'editor');
  colleague = await app.addMember(agent.workspaceId, 'editor');
});
afterAll(() => app.stop());
beforeEach(async () => {
  flowId = await agent.newSeries({ characters: [MARA, { name: 'Ivo' }] });
  images = [];
  for (const name of ['Mara', 'Mara', 'Ivo']) {
    const contentBase64 = (await picture(flowId + images.length)).toString('base64');
    const subject = { kind: 'character', name };
    images.push(
      await agent.call('upload_image', {
        fileName: 'a.png',
        contentBase64,
        seriesId: flowId,
        subject,
      }),
    );
  }
  await review('star', images[1], 'For our eyes only');
  await review('star', images[2]);
  link = await create();
});

test('shows the shortlist as it was, and nothing else', async () => {
  await review('star', images[0]);
  await reply({ text: 'Through another link' }, await create());
  expect(await (await open()).json()).toEqual({
    series: 'Test series',
    title: 'Round 1',
    expiresAt: link.expiresAt,
    pictures: [
      { position: 0, title: 'Mara', number: 2, ratio: 1, replies: [] },
      { position: 1, title: 'Ivo', number: 1, ratio: 1, replies: [] },
    ],
  });
  for (const path of ['/2', '/length', '/-1', `/${images[0].uri.slice(8)}`])
    expect((await open(path)).status, path).toBe(404);
  expect(JSON.stringify(await app.db.reviewLink.findMany())).not.toContain(
    link.reviewUrl.split('/').at(-1),
  );
  const { characters } = await agent.call('get_flow', { flowId });
  expect((await create({ subjectIds: [characters[1].id] })).pictureCount).toBe(1);
  expect(
    (await editor.refusal('create_review_link', { flowId, title: 'A', subjectIds: ['style'] }))
      .message,
  ).toContain('Nothing is starred');
});

test("records an approval once, and keeps it unread until the link's maker has seen it", async () => {
  await Promise.all([
    reply({ approves: true, text: 'Yes' }),
    reply({ approves: true, text: 'Yes' }),
  ]);
  const { candidates } = await agent.call('list_candidates', {
    seriesId: flowId,
    name: 'Mara',
    show: 'starred',
  });
  expect(candidates[0].comments.slice(1)).toEqual([
    {
      author: 'Client',
      by: 'client',
      text: 'Yes',
      approves: true,
      sha256: images[1].sha256,
      createdAt: expect.any(String),
    },
  ]);
  const [{ sequence: upTo }] = (await editor.call('list_review_replies', { flowId })).replies;
  await reply({ text: 'One more thing' });
  await colleague.call('mark_replies_read', { flowId, upTo });
  expect([await unread(editor), await unread(colleague)]).toEqual([2, undefined]);
  await editor.call('mark_replies_read', { flowId, upTo });
  expect(await unread(editor)).toBe(1);
});

test.each([
  ['is revoked', () => colleague.call('revoke_review_link', { linkId: link.linkId })],
  [
    'expires',
    () => app.db.reviewLink.update({ where: { id: link.linkId }, data: { expiresAt: new Date() } }),
  ],
  [
    'loses its maker',
    async () => {
      const { userId, ...maker } = await app.addMember(agent.workspaceId, 'editor');
      link = await create({}, maker);
      await app.admin.call('remove_member', { workspaceId: agent.workspaceId, userId });
    },
  ],
])('ends with its pictures when it %s', async (_, end) => {
  const shown = await open('/0?w=320');
  expect([shown.status, shown.headers.get('cache-control')]).toEqual([200, 'no-store']);
  await end();
  const answers = [await open(), await open('/0?w=320'), await reply({ approves: true })];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
});

test('refuses bad replies, and bounds how many it takes', async () => {
  for (const bad of [{}, { text: 'a', name: ' ' }, { text: 'a'.repeat(2001) }, { text: 'a\0' }])
    expect((await reply(bad)).status).toBe(400);
  const flood = async (position, length) => {
    const answers = await Promise.all(
      Array.from({ length }, (_, index) => reply({ position, text: `${index}` })),
    );
    return answers.map(({ status }) => status).filter((status) => status !== 200);
  };
  expect(await flood(0, 52)).toEqual([413, 413]);
  expect(await flood(1, 11)).toEqual([429]);
});

test('a client withdraws their own approval, once, and can give it again', async () => {
  const said = async () =>
    (await (await open()).json()).pictures[0].replies.map((one) => [one.text, one.approves]);
  await reply({ approves: true });
  await reply({ approves: true, name: 'Producer', text: 'Yes' });
  await Promise.all([1, 2].map(() => reply({ withdraws: true, text: 'Too dark' })));
  expect(await said()).toEqual([
    ['Approved this, and withdrew that later.', false],
    ['Yes', true],
    ['Withdrew the approval.', false],
    ['Too dark', false],
  ]);
  await reply({ approves: true });
  expect((await said()).at(-1)).toEqual(['', true]);
  expect((await reply({ approves: true, withdraws: true })).status).toBe(400);

  await editor.call('delete_picture', { uri: images[1].uri });
  expect((await reply({ text: 'Gone?' })).status).toBe(404);
});

test('a copy of the series takes the replies as comments, and leaves the link alone', async () => {
  await reply({ text: 'Yes' });
  const { flowId: seriesId } = await agent.call('duplicate_flow', { flowId });
  expect((await (await open()).json()).pictures[0].replies).toHaveLength(1);
  expect(await unread(editor)).toBe(1);
  expect((await editor.call('list_review_replies', { flowId: seriesId })).replies).toEqual([]);
  const starred = await agent.call('list_candidates', { seriesId, name: 'Mara', show: 'starred' });
  expect(starred.candidates[0].comments.at(-1)).toMatchObject({ by: 'client', text: 'Yes' });
});
