import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_GRAPHS } from '@/lib/providers/comfyui/default-graphs';
import { whichAreFollowed } from '@/lib/sketch/choose/followed';
import { chooseSubject } from '@/lib/sketch/choose/subject';
import { drawSketch } from '@/lib/sketch/draw-sketch';
import { readSubject } from '@/lib/sketch/embedded-subject';
import { startComfyUiDouble } from '../doubles/comfyui';
import { picture } from '../doubles/pictures';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

const subject = { kind: 'character', name: 'Mara' };
let app, comfyui, agent;

beforeAll(async () => {
  comfyui = await startComfyUiDouble();
  app = await startStudio(comfyui.env);
});
afterAll(async () => {
  await app.stop();
  await comfyui.stop();
});
beforeEach(async () => {
  agent = await app.admin.newWorkspace();
});

async function upload(bytes, buyer = agent) {
  const contentBase64 = (await bytes).toString('base64');
  return (await buyer.call('upload_image', { fileName: 'a.png', contentBase64 })).uri;
}
const sketch = (prompt, seed = 1) =>
  drawSketch({ prompt, seed, references: [], width: 128, height: 128 });
const usesOf = ({ references }) => references.map(({ use }) => use);

/** What is said of Mara's references: three times before the charge, and three times after it. */
async function drawMara(seriesId, model) {
  const plan = await agent.call('plan_generation', { seriesId, model, kinds: ['character'] });
  const { nextDrawing } = await agent.call('list_candidates', { seriesId, subject, model });
  const quoted = await agent.call('get_quote', {
    model,
    prompt: nextDrawing.prompt,
    references: nextDrawing.references.map(({ label, uri }) => ({ label, uri })),
  });
  const { workId, jobs } = await agent.call('run_plan', { planId: plan.planId });
  const done = await agent.call('get_work', { workId, waitSeconds: 60 });
  const { candidates } = await agent.call('list_candidates', { seriesId, details: true });
  const said = [plan.items[0], nextDrawing, quoted, jobs[0], done.jobs[0], candidates[0]];
  return { uses: said.map(usesOf), warnings: plan.warnings };
}

test('sketch says which references it ignores, and charges for none', async () => {
  const sources = [picture('photo'), sketch('Character: an old man'), sketch('Prop: a key')];
  const seriesId = await agent.newSeries({
    characters: [
      { ...MARA, sourceImageUris: await Promise.all(sources.map((one) => upload(one))) },
    ],
    styleImageUri: await upload(sketch('Style board: pastel')),
  });

  const { uses, warnings } = await drawMara(seriesId, 'sketch');

  expect(uses).toEqual(Array(6).fill(['ignored', undefined, 'ignored', undefined]));
  expect(warnings).toEqual([expect.stringMatching(/^"Mara, source 1", "Mara, source 3": Ignored/)]);
  expect((await agent.wallet()).spent).toBe(1);
  const inputRates = { creditsPerReference: 1, creditsPer1000Tokens: 0, includedTokens: 0 };
  expect((await app.admin.refusal('save_model', { id: 'sketch', inputRates })).message).toContain(
    'ignores',
  );
});

test("sketch keeps another's picture only outside a mask", async () => {
  const image = await upload(picture('photo'));
  const mask = await upload(
    sharp(await picture('mask'))
      .ensureAlpha(0)
      .png()
      .toBuffer(),
  );
  const edit = (input) =>
    agent.call('edit_image', { image, instruction: 'A fox', model: 'sketch', ...input });
  expect(usesOf(await edit({}))).toEqual(['ignored']);
  expect(usesOf(await edit({ mask }))).toEqual(['outside_mask', undefined]);
});

test('a sketch is the same without what it calls ignored, and differs without a picture it follows', async () => {
  const drawn = {
    Mara: 'Character: a tall man in a green hat',
    'Mara, coat': 'Character: a child in a red coat',
    Harbour: 'Location: a kitchen',
    Key: 'Prop: a blue sword',
    'Series style': 'Style board: neon night',
    Layout: 'A storyboard frame\nCamera: close-up\nCast: Ivo',
    'More like this': 'Location: a forest',
  };
  const pool = [{ label: 'Mara', bytes: await picture('photo') }];
  for (const [label, prompt] of Object.entries(drawn))
    pool.push({ label, bytes: await sketch(prompt, pool.length) });
  const prompts = [
    'A fox by the sea',
    'Name: Mara\nCharacter: a woman',
    'Name: Harbour\nLocation: a library',
    'Name: Key\nProp: a key',
    'Style board: sepia',
    'A storyboard frame\nLocation: Harbour. A quay\nCast: Mara — a woman\nProp: Key — a key',
    'A storyboard frame\nLocation: Harbour. A quay\nCast: Mara — a woman\nWearing: coat. Long',
  ];

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...prompts), fc.subarray(pool), async (prompt, all) => {
      const shown = await Promise.all(
        all.map(async ({ label, bytes }) => ({ label, subject: await readSubject(bytes) })),
      );
      const isFollowed = whichAreFollowed(prompt, shown);
      const followed = all.filter((_, at) => isFollowed[at]);
      const draw = (references) => chooseSubject({ prompt, seed: 99, references });
      const whole = await draw(all);
      expect(await draw(followed)).toEqual(whole);
      for (const one of followed)
        expect(await draw(followed.filter((other) => other !== one)), one.label).not.toEqual(whole);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test("ComfyUI's default graph says that it starts from a style board", async () => {
  const seriesId = await agent.newSeries({ styleImageUri: await upload(picture('board')) });

  const { uses, warnings } = await drawMara(seriesId, 'comfyui');

  expect(uses).toEqual(Array(6).fill(['start_image']));
  expect(warnings).toEqual([expect.stringMatching(/^"Series style": Cropped/)]);
  expect((await agent.call('list_models')).models[0].referenceNote).toContain('cropped');
});

test("nothing of the kind is said of an administrator's own graph", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'graph-'));
  writeFileSync(join(folder, 'own.json'), JSON.stringify(DEFAULT_GRAPHS.get(1)));
  const own = await startStudio({ ...comfyui.env, COMFYUI_GRAPHS: join(folder, 'own.json') });
  onTestFinished(async () => {
    await own.stop();
    rmSync(folder, { recursive: true });
  });
  const references = [await upload(picture('board'), own.admin)];
  const job = await own.admin.call('generate_image', { prompt: 'A fox', references });
  expect([job.model, ...usesOf(job)]).toEqual(['comfyui', undefined]);
});
