import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { registry } from '@/lib/operations/registry';
import { inputJsonSchema } from '@/lib/platform/parse-input';
import { buildInput, stringFields } from '../operations/inputs';
import { seedWorkspace } from '../operations/seeds';
import { startStudio } from '../support/studio';
import { unzip } from '../support/unzip';

const ODD = `=1+1;@A1 "q" 'q' \\ %_ $& {{x}} <b>&amp;]]> --> ../ 👩🏽‍🚀 \u202eمرحبا שלום\u0007\u001b[1m\uffff\r\n-2\u2028z`;
const UNSTORABLE = ['a\0b', 'a\ud83db'];

let app, agent, person, ids;
beforeAll(async () => {
  app = await startStudio();
  person = await app.signIn();
  const { workspaceId } = await app.db.membership.findFirstOrThrow();
  agent = await app.admin.newKey(['read', 'write', 'generate'], workspaceId);
  ids = await seedWorkspace(app, { ...agent, workspaceId }, 'Ours');
});
afterAll(() => app.stop());

test('odd text is kept as it was sent, and stays text in every export', async () => {
  const entry = { name: ODD, aliases: [`${ODD}2`], visualDescription: ODD };
  const series = {
    name: ODD,
    visualStyle: ODD,
    spacesuitDesign: ODD,
    seasons: [{ name: ODD }],
    characters: [{ ...entry, outfits: [{ name: ODD, description: ODD }] }],
    locations: [entry],
    props: [entry],
  };
  const { flowId } = await agent.call('save_flow', series);
  const cast = [{ name: ODD, outfit: ODD }];
  const shot = { action: ODD, dialogue: ODD, camera: ODD, prompt: ODD, cast, props: [ODD] };
  const scenes = [{ heading: ODD, location: ODD, lighting: ODD, shots: [shot] }];
  const episode = { title: ODD, season: ODD, scenes };
  const { episodeId } = await agent.call('save_episode', { seriesId: flowId, ...episode });
  const { job } = await agent.call('create_character_reference', { seriesId: flowId, name: ODD });
  expect(job.status).toBe('succeeded');

  async function download(format, options = { episodeId }) {
    const { downloadUrl } = await agent.call('export_file', { flowId, format, ...options });
    const response = await app.fetch(downloadUrl);
    expect(response.headers.get('content-disposition')).toMatch(
      /^attachment; filename="[\w .-]+"; filename\*=UTF-8''[\w.%!~-]+$/,
    );
    return Buffer.from(await response.arrayBuffer());
  }

  const archive = await download('archive', {});
  const copy = await agent.call('import_file', {
    fileName: 'copy.zip',
    contentBase64: archive.toString('base64'),
    name: ODD,
  });
  for (const seriesId of [flowId, copy.flowId]) {
    expect(await agent.call('get_flow', { flowId: seriesId })).toMatchObject(series);
    expect(await agent.call('get_episode', { seriesId })).toMatchObject(episode);
  }

  const list = String(await download('shots_csv'));
  for (const delimiter of [',', ';']) {
    const cells = Papa.parse(list, { delimiter }).data.flat();
    expect(cells.filter((cell) => /^[\s"]*[=+@-]/.test(cell))).toEqual([]);
  }
  for (const format of ['srt', 'vtt']) {
    const text = String(await download(format));
    expect(text).not.toMatch(/<b>|[\x07\x1b]/);
    expect(text.match(/-->/g)).toHaveLength(text.match(/^\d\d:\d\d:\d\d/gm).length);
  }
  for (const format of ['otio', 'fcpxml', 'images_zip']) {
    const files = await unzip(await download(format, format === 'images_zip' ? {} : undefined));
    for (const [path, bytes] of Object.entries(files)) {
      expect(path).not.toMatch(/\.\.|[\p{Cc}\p{Bidi_Control}<>"\\\uffff]/u);
      if (path.endsWith('.otio')) JSON.parse(bytes);
      if (path.endsWith('.fcpxml')) new SaxesParser().write(String(bytes)).close();
    }
  }
  for (const format of ['bible_pdf', 'options_pdf', 'storyboard_pdf'])
    expect((await download(format)).toString('latin1')).toMatch(/^%PDF[^]*%%EOF\n$/);
});

test('no text in any field of any operation is a fault of the server', async () => {
  let tried = 0;
  for (const { contract } of registry) {
    const schema = inputJsonSchema(contract.input);
    const client = contract.personOnly ? person : app.admin;
    const send = (input) => client.attempt(contract.name, input);
    for (const path of stringFields(schema)) {
      const where = `${contract.name} ${path.join('.')}`;
      const answerTo = async (text) => (await send(buildInput(schema, ids, path, text))).error;
      expect((await answerTo(ODD))?.status ?? 200, where).toBeLessThan(500);
      expect((await answerTo(UNSTORABLE[tried++ % 2]))?.message, where).toMatch(/NUL or half/);
    }
    // The keys and values of a map are no fields of the schema.
    for (const [name, { additionalProperties }] of Object.entries(schema.properties)) {
      for (const text of additionalProperties ? UNSTORABLE : []) {
        for (const map of [{ [text]: 'name' }, { name: text }]) {
          const file = schema.properties.text && { text: 'MARA\nHello.' };
          const { error } = await send({ ...buildInput(schema, ids), ...file, [name]: map });
          expect(error?.status ?? 200, `${contract.name} ${name}`).toBeLessThan(500);
        }
      }
    }
  }
  expect(tried).toBeGreaterThan(300);
});
