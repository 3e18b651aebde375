import { afterAll, beforeAll, expect, test } from 'vitest';
import { importEpisode } from '../imports/episodes';
import { startStudio } from '../support/studio';

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace(100);
});
afterAll(() => app.stop());

const FOUNTAIN = `EXT. PIER - DAY

Gulls circle a trawler.

> THE SALT ROAD <
> PART ONE <

SUPER: "Three days later"

Fog lifts.
`;
const paragraph = (type, text, more = '') =>
  `<Paragraph Type="${type}" ${more}><Text>${text}</Text></Paragraph>`;
const FINAL_DRAFT = `<?xml version="1.0"?><FinalDraft DocumentType="Script"><Content>${[
  paragraph('Scene Heading', 'EXT. PIER - DAY'),
  paragraph('Action', 'Gulls circle a trawler.'),
  paragraph('Action', 'THE SALT ROAD\nPART ONE', 'Alignment="Center"'),
  paragraph('Action', 'SUPER: "Three days later"'),
  paragraph('Action', 'Fog lifts.'),
].join('')}</Content></FinalDraft>`;

test.each([
  ['a.fountain', FOUNTAIN],
  ['a.fdx', FINAL_DRAFT],
])(
  'the title cards of %s are never planned or bought, and lack nothing',
  async (fileName, text) => {
    const seriesId = await agent.newSeries();
    const contentBase64 = Buffer.from(text).toString('base64');
    await agent.call('import_file', { flowId: seriesId, fileName, contentBase64 });
    const [{ episodeId }] = (await agent.call('get_flow', { flowId: seriesId })).episodes;
    const { shots } = (await agent.call('get_episode', { seriesId, episodeId })).scenes[0];
    expect(shots.map((one) => one.frameStatus)).toEqual([
      'missing',
      'current',
      'current',
      'missing',
    ]);
    const planned = async () =>
      (await agent.call('plan_generation', { seriesId, episodeId })).items.map(
        ({ subject }) => subject.id,
      );
    expect(await planned()).toEqual([shots[0].id, shots[3].id]);

    const subject = { kind: 'shot', id: shots[1].id };
    await expect(agent.call('create_candidates', { seriesId, subject })).rejects.toThrow(
      /title card/,
    );
    expect((await agent.call('list_jobs', { seriesId })).jobs).toEqual([]);

    await agent.call('save_episode', {
      seriesId,
      episodeId,
      shots: [{ id: subject.id, camera: 'Wide' }],
    });
    expect(await planned()).toContain(subject.id);
  },
);

test('centred text under a direction is a picture, as is a card that a draft turns into action', async () => {
  const text = `${FOUNTAIN}\nCLOSE ON:\n\n> NO ENTRY <\n`;
  const episode = await importEpisode(agent, { fileName: 'a.fountain', text });
  const shots = await episode.shots();
  expect(shots.at(-1)).toMatchObject({ action: 'CLOSE ON:\nNO ENTRY', frameStatus: 'missing' });

  await episode.revise(text.replace('> THE SALT ROAD <\n> PART ONE <', 'The salt road, part one.'));
  expect((await episode.shots())[1]).toMatchObject({ id: shots[1].id, frameStatus: 'missing' });
});

test.each(['!THE SALT ROAD PART ONE', '!THE SALT ROAD\n\n!PART ONE'])(
  'centred lines that an earlier release stored as the pictures %j stay so',
  async (stored) => {
    const text = FOUNTAIN.replace('> THE SALT ROAD <\n> PART ONE <', stored);
    const episode = await importEpisode(agent, { fileName: 'a.fountain', text });
    const before = await episode.shots();
    await episode.revise(FOUNTAIN);
    expect(await episode.shots()).toEqual(before);
  },
);
