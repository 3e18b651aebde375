import { afterAll, beforeAll, expect, test } from 'vitest';
import { toCsv } from '@/lib/platform/csv';
import { shotListRows } from '@/lib/series/episodes/shot-columns';
import { startStudio } from '../support/studio';
import { importEpisode, uploadFrame } from './episodes';
import { fountainOf, STORY } from './scripts';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const SCRIPT = { fileName: 'The pier.fountain', text: fountainOf(STORY) };
const shotsOf = ({ scenes }) => scenes.flatMap(({ shots }) => shots);

const imported = (file = SCRIPT) => importEpisode(agent, file);
const frame = (seriesId) => uploadFrame(agent, seriesId);

test('a script is previewed, and then becomes the same storyboard with the cast that the series has', async () => {
  const { flowId } = await agent.call('save_flow', {
    name: 'Harbour',
    characters: [
      { name: 'Mara Voss', visualDescription: 'Tall' },
      { name: 'Tobben', aliases: ['Old Tobben'] },
    ],
    props: [{ name: 'Net' }],
  });
  const unsure = await agent.call('import_file', { ...SCRIPT, flowId, dryRun: true });
  expect(unsure.warnings.join()).toContain('Mara (Mara Voss?)');

  const input = { ...SCRIPT, flowId, castAs: { MARA: 'Mara Voss' }, showShots: true };
  const preview = await agent.call('import_file', { ...input, dryRun: true });
  expect(preview).toMatchObject({
    kind: 'screenplay',
    sceneCount: 2,
    characters: [
      { name: 'Mara', matched: 'Mara Voss' },
      { name: 'Old Tobben', matched: 'Tobben' },
    ],
    episodes: [
      {
        title: 'The pier',
        change: 'added',
        scenes: [{ cast: ['Mara Voss'] }, { cast: ['Tobben'] }],
      },
    ],
  });
  expect(await agent.call('get_flow', { flowId })).toMatchObject({ version: 1, episodes: [] });

  const { episodeIds } = await agent.call('import_file', input);
  const episode = await agent.call('get_episode', { seriesId: flowId, episodeId: episodeIds[0] });
  expect(episode.scenes).toMatchObject(
    preview.episodes[0].scenes.map(({ heading, location, shots }) => ({
      heading,
      location,
      shots,
    })),
  );
  expect(
    shotsOf(episode).map(({ camera, durationMs, cast, props }) => [
      camera,
      durationMs,
      ...cast.map(({ name }) => name),
      ...props,
    ]),
  ).toEqual([
    ['Wide', 5300, 'Mara Voss'],
    ['Medium close-up', 6200, 'Mara Voss'],
    ['Medium close-up', 3000, 'Mara Voss'],
    ['Wide', 2900, 'Tobben', 'Net'],
    ['Medium close-up', 1800, 'Tobben'],
  ]);
  expect((await agent.call('get_flow', { flowId })).characters).toMatchObject([
    { name: 'Mara Voss', aliases: ['Mara'], visualDescription: 'Tall' },
    { name: 'Tobben', visualDescription: '70, a grey beard' },
  ]);
});

test('someone is in a shot that names them in short', async () => {
  const { read } = await imported({
    ...SCRIPT,
    text: `${SCRIPT.text}\nEXT. YARD\n\nMara and Tobben sit.`,
  });
  expect(shotsOf(await read()).at(-1).cast).toMatchObject([
    { name: 'Mara' },
    { name: 'Old Tobben' },
  ]);
});

test('a new draft keeps ids, frames and what was done on the board, and says what it changes', async () => {
  const { flowId, read, save, revise } = await imported();
  const [rain, eleven, ten, net, door] = shotsOf(await read()).map(({ id }) => id);
  const frameUri = await frame(flowId);
  const edited = await save({
    shots: [
      { id: rain, action: 'Rain, as I see it.', frameUri },
      { id: eleven, camera: 'Full', frameUri },
      { id: door, frameUri },
      { afterId: rain, action: 'A gull.' },
    ],
    remove: [ten],
  });
  expect((await revise(SCRIPT.text)).episodes[0].change).toBe('unchanged');

  const draft = `INT. KITCHEN - DAY\n\nA kettle.\n\n${SCRIPT.text}`
    .replace('nine of them', 'only eight of them')
    .replace('BOAT SHED', 'LOFT')
    .replace(/OLD TOBBEN \(CONT'D\)\n.*/, 'Thunder.');
  const resolve = [{ id: door, field: 'shot', take: 'file' }];
  const { revision } = (await revise(draft, { dryRun: true, resolve })).episodes[0];
  expect(revision).toMatchObject({ kept: 3, changed: 1, added: 2, removed: 1 });
  expect(revision.shots.map(({ change, number, hasFrame }) => [change, number, hasFrame])).toEqual([
    ['removed', '2.2', true],
    ['added', '1.1', false],
    ['changed', '2.3', true],
    ['added', '3.2', false],
  ]);
  expect(await read()).toEqual(edited);

  await revise(draft, { resolve });
  const revised = await read();
  expect(revised.scenes).toMatchObject([
    { location: 'Kitchen', shots: [{ action: 'A kettle.' }] },
    {
      id: edited.scenes[0].id,
      shots: [
        { id: rain, action: 'Rain, as I see it.', frameUri },
        { action: 'A gull.' },
        {
          id: eleven,
          camera: 'Full',
          frameUri,
          durationMs: 6600,
          dialogue: expect.stringContaining('eight'),
        },
      ],
    },
    { id: edited.scenes[1].id, location: 'Loft', shots: [{ id: net }, { action: 'Thunder.' }] },
  ]);

  await agent.call('restore_version', {
    flowId,
    episodeId: revised.episodeId,
    version: edited.version,
  });
  expect((await read()).scenes).toEqual(edited.scenes);
  expect((await revise(draft, { resolve })).episodes[0].revision).toEqual(revision);
});

test('several episodes are imported once for a requestId, and found again by their titles', async () => {
  const text = `Season 1\n\nEpisode 1\n\n${SCRIPT.text}\nEpisode 2\n\nINT. LOFT - DAY\n\nDust.\n`;
  const input = { ...SCRIPT, text, requestId: 'one-season' };
  const [first, second] = await Promise.all([1, 2].map(() => agent.call('import_file', input)));
  const { flowId, episodeIds } = first;
  expect(second).toMatchObject({ flowId, episodeIds, sceneCount: 3 });
  expect((await agent.refusal('import_file', { ...input, text: SCRIPT.text })).code).toBe(
    'request_conflict',
  );

  const other = text
    .replace('The', 'A')
    .replace('Shut the', 'Bolt the')
    .replace('Dust.', 'Another story.');
  const again = await agent.call('import_file', { ...SCRIPT, text: other, flowId });
  expect(again.episodes.map(({ change }) => change)).toEqual(['updated', 'added']);
  expect((await agent.call('get_flow', { flowId })).episodes).toMatchObject([
    { episodeId: episodeIds[0], season: 'Season 1', version: 2 },
    { episodeId: episodeIds[1], season: 'Season 1', version: 1 },
    { title: 'Episode 2' },
  ]);
  expect((await agent.call('import_file', input)).episodeIds).toEqual(episodeIds);
});

test('a locked episode, a cast list or another series takes no draft, and nothing is saved', async () => {
  const { flowId, at, read } = await imported();
  const editor = await app.addMember(agent.workspaceId, 'editor');
  const locked = await editor.call('save_episode', { ...at, locked: true });
  const input = { ...SCRIPT, text: `${SCRIPT.text}\nPIM\nHello.`, flowId, episodeId: at.episodeId };
  const codeOf = async (client, more) =>
    (await client.refusal('import_file', { ...input, ...more })).code;

  expect(await codeOf(editor, {})).toBe('forbidden');
  expect(await codeOf(agent, { text: 'Name,Look\nPim,Small' })).toBe('invalid_input');
  expect(await codeOf(agent, { flowId: undefined })).toBe('not_found');
  expect(await codeOf(agent, { flowId: await agent.newSeries() })).toBe('not_found');
  expect((await agent.call('get_flow', { flowId })).version).toBe(1);
  expect(
    (await editor.call('import_file', { ...input, episodeId: undefined })).warnings.join(),
  ).toContain('locked');
  expect(await read()).toEqual(locked);
});

test('a shot list that the studio wrote makes the same episode, here or elsewhere, and can be edited', async () => {
  const { flowId, read, save, revise } = await imported();
  await agent.call('save_flow', {
    flowId,
    characters: [{ name: 'Mara', outfits: [{ name: 'Oilskin' }, { name: 'Gown' }] }],
    props: [{ name: 'Rope, frayed' }],
  });
  const [pier] = (await read()).scenes;
  const frameUri = await frame(flowId);
  const shot = {
    id: pier.shots[1].id,
    prompt: '=fog',
    props: ['Rope, frayed'],
    leaveOut: ['Pier'],
    frameUri,
  };
  const episode = await save({
    season: 2,
    scenes: [
      {
        id: pier.id,
        outfits: [{ name: 'Mara', outfit: 'Oilskin' }],
        shots: [{ ...shot, cast: [{ name: 'Mara', outfit: 'Gown' }] }],
      },
      { heading: 'Still empty' },
    ],
  });
  const text = toCsv(shotListRows([episode]));
  expect((await revise(text)).episodes[0].change).toBe('unchanged');

  const stranger = await app.admin.newWorkspace();
  const copy = await stranger.call('import_file', { fileName: 'shots.csv', text });
  expect(copy.warnings).toEqual([expect.stringContaining('does not have those pictures: 1')]);
  const withoutIds = ({ title, season, scenes }) =>
    JSON.stringify({ title, season, scenes }, (key, value) =>
      /^(id|frame.*)$/.test(key) ? undefined : value,
    );
  expect(withoutIds(await stranger.call('get_episode', { seriesId: copy.flowId }))).toBe(
    withoutIds(episode),
  );

  await revise(text.replace(STORY[4][1], 'Gone.').replace(frameUri, ''));
  expect(shotsOf(await read())[1]).toMatchObject({ ...shot, dialogue: 'Mara (to herself): Gone.' });
});

test('a column that a shot list lacks leaves its field alone', async () => {
  const { read, save, revise } = await imported();
  const [pier, shed] = (await read()).scenes;
  const episode = await save({
    scenes: [{ id: pier.id, location: shed.location, lighting: 'Fog' }],
  });
  const rows = shotListRows([episode]);
  const without = (...names) =>
    toCsv(rows.map((row) => row.filter((_, column) => !names.includes(rows[0][column]))));
  for (const names of [
    ...rows[0].map((name) => [name]),
    ['Dialogue', 'Shot id'],
    ['Action', 'Shot id'],
    ['Scene', 'Heading', 'Location', 'Lighting'],
  ]) {
    const { episodes } = await revise(without(...names), { dryRun: true, episodeId: undefined });
    expect(episodes[0].change, names.join()).toBe('unchanged');
  }

  await revise(without('Action', 'Cast', 'Duration (s)').replace(STORY[4][1], 'Gone.'));
  const { action, cast, durationMs } = shotsOf(episode)[1];
  const dialogue = 'Mara (to herself): Gone.';
  expect(shotsOf(await read())[1]).toMatchObject({ action, cast, durationMs, dialogue });
});

test('an excerpt is no new draft, but a script is one however the board has grown', async () => {
  const { read, save, revise } = await imported();
  const episode = await read();
  const changeBy = async (text) =>
    (await revise(text, { episodeId: undefined, dryRun: true })).episodes[0].change;
  const [most, few] = episode.scenes.map((one) =>
    toCsv(shotListRows([{ ...episode, scenes: [one] }])),
  );
  expect(await changeBy(few)).toBe('added');
  expect(await changeBy(most)).toBe('updated');

  await save({ scenes: [{ shots: [...'abcdef'].map((action) => ({ action })) }] });
  expect(await changeBy(SCRIPT.text)).toBe('unchanged');
});
