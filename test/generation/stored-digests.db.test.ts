import { afterAll, beforeAll, expect, test } from 'vitest';
import { planDigest } from '@/lib/generation/plans/plan-digest';
import { digestOf } from '@/lib/platform/ids';
import { modelSchema } from '@/lib/providers/catalog/model.contract';
import shippedModels from '@/lib/providers/catalog/shipped-models.json';
import { picture } from '../doubles/pictures';
import { startStudio } from '../support/studio';

// Studios have stored these values. A change to one turns a replay into a conflict.

let app;

beforeAll(async () => {
  app = await startStudio();
});
afterAll(() => app.stop());

test('a plan at a flat price has the digest that the first release gave it', () => {
  const options = { seriesId: 'flow_1', views: [], candidates: 1 };
  const references = [
    { label: 'Mara', uri: 'asset://img_1', role: 'identity', guidance: 'Keep this face.' },
  ];
  const subjects = [
    { kind: 'character', id: 'character_1', name: 'Mara', outfit: 'everyday' },
    { kind: 'shot', id: 'shot_1', name: 'Shot 1.1', episodeId: 'episode_1' },
  ];
  const digests = shippedModels
    .filter(({ id }) => !id.endsWith('-high'))
    .slice(0, 8)
    .map((definition) => {
      const model = { ...modelSchema.parse(definition), inputRates: undefined };
      const drawings = subjects.map((subject) => ({
        order: { model, prompt: 'A fox', aspectRatio: '1:1', placement: { subject, variant: 'v' } },
        references,
      }));
      return `${model.id} ${planDigest(options, model, drawings).slice(0, 16)}`;
    });
  expect(digests).toMatchInlineSnapshot(`
    [
      "gpt-image-2.6-sunburst 6876c7ae4a7daeaa",
      "gpt-image-2.6-flare e46621a5cc757cfd",
      "gemini-nano-banana-3 c26223698b910b32",
      "gemini-nano-banana-3-2k 771bee3f1695aa7f",
      "gemini-nano-banana-2.1 a8fdb61825cae556",
      "fal-nano-banana-2.1 dc6c683b4eb505ec",
      "comfyui 9f4ded7175bcabf3",
      "sketch e20a8cecc482a8fb",
    ]
  `);
});

test('requests have the fingerprints of the first release, with or without maxCredits', async () => {
  const agent = await app.admin.newWorkspace();
  const seriesId = await agent.newSeries();
  const contentBase64 = (await picture('fox')).toString('base64');
  const { uri } = await agent.call('upload_image', { fileName: 'fox.png', contentBase64 });
  const mara = { name: 'mara', outfit: 'everyday' };
  const cases = {
    generate_image: [{ prompt: 'A fox' }, { prompt: 'A fox', edit: false, pictures: [] }],
    edit_image: [
      { image: uri, instruction: 'Red' },
      { prompt: 'Red', edit: true, pictures: [uri] },
    ],
    create_character_reference: [
      { seriesId, name: 'Mara' },
      { seriesId, ...mara },
    ],
    create_candidates: [
      { seriesId, subject: { kind: 'character', name: 'Mara' } },
      { seriesId, subject: { kind: 'character', ...mara }, count: 1, references: [] },
    ],
  };
  for (const [operation, [input, hashed]] of Object.entries(cases)) {
    const requestId = operation.replaceAll('_', '-');
    await agent.call(operation, { ...input, requestId, maxCredits: 9 });
    const work = await app.db.work.findFirstOrThrow({ where: { requestId } });
    expect(work.fingerprint, operation).toBe(digestOf([operation, hashed]));
  }

  const tasks = [{ task_id: 'a', prompt: 'A fox' }];
  await agent.call('run_image_batch', { checkpointer: 'c', thread_id: 't', tasks, maxCredits: 9 });
  expect((await app.db.batchTask.findFirstOrThrow()).fingerprint).toBe(
    digestOf({ prompt: 'A fox', edit: false, pictures: [] }),
  );
});

test('a plan that prices its input keeps its digest', () => {
  const model = modelSchema.parse({
    id: 'priced',
    label: 'Priced',
    description: '',
    provider: 'openai',
    providerModel: 'priced',
    mode: 'sync',
    priceCredits: 3,
    inputRates: { creditsPerReference: 1.5, creditsPer1000Tokens: 0.5, includedTokens: 1000 },
    maxReferences: 4,
    sizes: { '1:1': '1024x1024' },
    estimatedCostUsd: 0.025,
    expectedSeconds: 30,
    timeoutSeconds: 540,
    asOf: '2026-12-25',
  });
  const drawings = [{ order: { model, prompt: 'A fox', aspectRatio: '1:1' }, references: [] }];
  expect(planDigest({ seriesId: 'flow_1' }, model, drawings)).toMatchInlineSnapshot(
    `"1cebcafbb0e23e3d4731cd6ff8363ef49b75de0d3a02ff7bc7408189ce1cf714"`,
  );
});

test('a series gives the orders, outdated digests and join digests that are stored', async () => {
  const agent = await app.admin.newWorkspace();
  const seriesId = await agent.newSeries({
    visualStyle: 'Ink and wash',
    locations: [{ name: 'Harbour', visualDescription: 'Wet stone.' }],
  });
  const shots = [{ action: 'Mara waits.', camera: 'Wide', cast: [{ name: 'Mara' }] }];
  const scenes = [{ heading: 'EXT. HARBOUR - NIGHT', location: 'Harbour', shots }];
  const episode = await agent.call('save_episode', { seriesId, scenes });
  const subjects = [
    { kind: 'character', name: 'Mara' },
    { kind: 'shot', id: episode.scenes[0].shots[0].id },
  ];
  const orders = [];
  for (const subject of subjects) {
    const { workId } = await agent.call('create_candidates', { seriesId, subject });
    const work = await app.db.work.findUniqueOrThrow({ where: { id: workId } });
    const { order } = await app.db.job.findFirstOrThrow({ where: { workId } });
    const { model, prompt, aspectRatio, placement } = order;
    const drawn = [[{ model: model.id, prompt, aspectRatio, placement }, []]];
    expect(work.joinDigest).toBe(
      digestOf([agent.workspaceId, agent.keyId, work.fingerprint, drawn]),
    );
    // These two are digests of the series' random ids.
    const { cast, location, ...inputs } = placement.inputs;
    const stored = { ...order, model: model.id, placement: { ...placement, inputs } };
    orders.push(JSON.parse(JSON.stringify(stored).replace(/_[0-9a-f]{20}/g, '_id')));
  }
  expect(orders).toMatchInlineSnapshot(`
    [
      {
        "aspectRatio": "1:1",
        "estimatedCostUsd": 0,
        "model": "sketch",
        "placement": {
          "inputs": {
            "base": "e3b0c44298fc",
            "description": "c65ad7501ad8",
            "outfit": "e3b0c44298fc",
            "sources": "e3b0c44298fc",
            "style": "ba82305608ab",
            "styleImage": "e3b0c44298fc",
          },
          "subject": {
            "id": "character_id",
            "kind": "character",
            "name": "Mara",
            "outfit": "everyday",
          },
          "variant": "everyday",
        },
        "prompt": "A character reference sheet for an illustrated series: one full-length figure in a relaxed standing pose, beside a large portrait of the same face, on a plain backdrop, with no lettering.
    Name: Mara
    Character: A woman with short black hair and a red coat.
    Style: Ink and wash",
      },
      {
        "aspectRatio": "16:9",
        "estimatedCostUsd": 0,
        "model": "sketch",
        "placement": {
          "inputs": {
            "layout": "e3b0c44298fc",
            "props": "e3b0c44298fc",
            "setting": "6ea68458636a",
            "shape": "cb140f95f8a8",
            "shot": "1c819ab6b4ca",
            "sides": "e3b0c44298fc",
            "style": "ba82305608ab",
            "styleImage": "e3b0c44298fc",
          },
          "subject": {
            "episodeId": "episode_id",
            "id": "shot_id",
            "kind": "shot",
            "name": "Shot 1.1",
          },
          "variant": "episode_id",
        },
        "prompt": "A storyboard frame for an illustrated series: one finished picture of this moment. Draw each of the cast once, and other people only where called for below. No panels, borders, captions or speech bubbles.
    Camera: Wide
    Action: Mara waits.
    Sides: Mara is screen left, angled toward screen right.
    Setting: EXT. HARBOUR - NIGHT
    Location: Harbour. Wet stone.
    Cast: Mara — A woman with short black hair and a red coat.
    Shape: Horizontal 16:9, composed on the thirds.
    Style: Ink and wash",
      },
    ]
  `);
});

test('a batch task keeps its fingerprint', async () => {
  const agent = await app.admin.newWorkspace();
  const thread = { workspaceId: agent.workspaceId, checkpointer: 'c', threadId: 't' };
  const tasks = [{ task_id: 'a', prompt: 'A fox' }];
  await agent.call('run_image_batch', { checkpointer: 'c', thread_id: 't', tasks });
  const task = await app.db.batchTask.findFirstOrThrow({ where: thread });
  expect(task.fingerprint).toMatchInlineSnapshot(
    `"0d2001907de135df756a1332a482f7127f31e1e4845ed0554969abe387d05de6"`,
  );
});
