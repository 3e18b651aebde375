import { afterAll, beforeAll, expect, test } from 'vitest';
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
