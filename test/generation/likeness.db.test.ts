// What surrounds the measure. In the model's place, a picture is as like a reference as its grey.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { restore } from '@/lib/cli/restore';
import { MAX_WAITING_CALLS } from '@/lib/generation/likeness/comparer';
import { LikenessRunner } from '@/lib/local-models/likeness-runner';
import { ModelFolder } from '@/lib/local-models/model-folder';
import { takeBackup } from '@/lib/operator/backup/take-backup';
import { readSettings } from '@/lib/platform/settings';
import { listMeasured } from '../support/likeness';
import { connectMcp } from '../support/mcp';
import { newStorage, onPostgres, scratchFolder } from '../support/storage';
import { startStudio } from '../support/studio';

const UNREADABLE = 13;
let app, person;
/** The grey of each picture that reached the model, in order. */
let measured = [];
let gate, openGate;
let isInstalled = true;

const greyOf = async (bytes) => (await sharp(bytes).raw().toBuffer())[0];

async function measureGrey({ picture, references }) {
  const grey = await greyOf(picture);
  measured.push(grey);
  await gate;
  if (grey === UNREADABLE) throw new Error('Out of memory');
  const greys = await Promise.all(references.map(({ bytes }) => greyOf(bytes)));
  return greys.map((other) => {
    const score = Math.max(0, 1 - Math.abs(grey - other) / 100);
    return { score, verdict: score > 0.8 ? 'on_model' : score < 0.6 ? 'drifted' : 'unsure' };
  });
}

/** Keeps the model on its next picture until the returned function is called. */
function holdModel() {
  gate = new Promise((resolve) => (openGate = resolve));
  return openGate;
}

beforeAll(async () => {
  vi.spyOn(LikenessRunner.prototype, 'measure').mockImplementation(measureGrey);
  vi.spyOn(ModelFolder.prototype, 'inspect').mockImplementation(async () => ({
    state: isInstalled ? 'whole' : 'absent',
  }));
  app = await startStudio();
  person = await app.signIn();
});
afterEach(async () => {
  isInstalled = true;
  openGate?.();
  await app.studio.measurer.finish();
  measured = [];
});
afterAll(async () => {
  await app.stop();
  vi.restoreAllMocks();
});

const idOf = (uri) => uri.slice('asset://'.length);

/** Mara is kept in grey 100 and Teo in 200. Pim has no picture, nor has Mara's kimono. */
async function newSeries(client = app.admin) {
  const characters = [
    { name: 'Mara', visualDescription: 'A sailor.', outfits: [{ name: 'Kimono' }] },
    { name: 'Teo' },
    { name: 'Pim' },
  ];
  const seriesId = await client.newSeries({ characters });
  async function upload(grey, subject?) {
    const background = { r: grey, g: grey, b: grey };
    const bytes = await sharp({ create: { width: 64, height: 64, channels: 3, background } })
      .png()
      .toBuffer();
    const file = { fileName: `${grey}.png`, contentBase64: bytes.toString('base64') };
    return (await client.call('upload_image', { ...file, seriesId, subject })).uri;
  }
  const review = (uri, action, more = {}) =>
    client.call('review_candidates', { seriesId, decisions: [{ uri, action }], ...more });
  async function keep(grey, subject, more = {}) {
    const uri = await upload(grey, subject);
    await review(uri, 'keep', more);
    return uri;
  }
  async function addShot(cast, fields = {}) {
    const scenes = [{ heading: 'Pier', shots: [{ action: 'Dawn.', cast, ...fields }] }];
    const saved = await client.call('save_episode', { seriesId, title: 'One', scenes });
    return { kind: 'shot', id: saved.scenes[0].shots[0].id, episodeId: saved.episodeId };
  }
  const kept = { Mara: await keep(100, MARA), Teo: await keep(200, TEO) };
  const list = (input = {}) => listMeasured(client, { seriesId, ...input });
  const likenessOf = async (uri) =>
    (await list({ show: 'all' })).find(({ image }) => image.uri === uri).likeness;
  return { seriesId, kept, upload, review, keep, addShot, list, likenessOf };
}

const MARA = { kind: 'character', name: 'Mara' };
const TEO = { kind: 'character', name: 'Teo' };
const brief = (likeness) => likeness?.map((one) => `${one.name} ${one.score} ${one.verdict}`);
const storedFor = (uri, db = app.db) =>
  db.measurement.findMany({ where: { key: { startsWith: idOf(uri) } } });
/** Reads no list, since a list would itself ask for the score. */
const untilStored = (uri, count = 1, db = app.db) =>
  expect
    .poll(async () => (await storedFor(uri, db)).filter(({ matches }) => matches))
    .toHaveLength(count);

test('each character is compared with the kept picture of the outfit', async () => {
  const { seriesId, kept, upload, keep, addShot, likenessOf } = await newSeries();
  const kimono = { ...MARA, outfit: 'Kimono' };
  const sheet = await upload(95, { ...MARA, view: 'turnaround' });
  const inKimono = await upload(30, kimono);
  const shot = await addShot(
    [{ name: 'Teo' }, { name: 'Pim' }, { name: 'Mara', outfit: 'Kimono' }],
    {
      leaveOut: ['Teo'],
    },
  );
  const frame = await upload(190, shot);

  expect(brief(await likenessOf(kept.Mara))).toEqual(['Mara 1 on_model']);
  expect(measured).not.toContain(100);
  expect(brief(await likenessOf(sheet))).toEqual(['Mara 0.95 on_model']);
  expect(await likenessOf(await upload(1, { kind: 'character', name: 'Pim' }))).toBeUndefined();
  expect(await likenessOf(await upload(2, { kind: 'style' }))).toBeUndefined();
  expect(await likenessOf(inKimono)).toMatchObject([
    { score: 0.3, verdict: 'unsure', referenceUri: kept.Mara, reason: /Kimono/ },
  ]);
  expect(brief(await likenessOf(frame))).toEqual(['Teo 0.9 on_model', 'Mara 0.1 unsure']);

  await keep(140, kimono);
  expect(brief(await likenessOf(frame))).toEqual(['Teo 0.9 on_model', 'Mara 0.5 drifted']);
  const mcp = await connectMcp('modern', app.url, app.admin.key, app.fetch);
  const listed = await mcp.call('list_candidates', { seriesId, subject: shot });
  expect(listed.candidates[0].likeness).toEqual(await likenessOf(frame));
});

test('scores follow a new reference, its undo, a rename and a changed cast', async () => {
  const { seriesId, upload, keep, addShot, likenessOf } = await newSeries();
  const shot = await addShot([{ name: 'Mara' }]);
  const frame = await upload(110, shot);
  await untilStored(frame);
  await keep(160, MARA, { requestId: 'new-reference' });
  await untilStored(frame, 2);
  expect(brief(await likenessOf(frame))).toEqual(['Mara 0.5 drifted']);

  await app.admin.call('undo_saves', { flowId: seriesId, saves: ['new-reference'] });
  const { characters } = await app.admin.call('get_flow', { flowId: seriesId });
  const renamed = [{ id: characters[0].id, name: 'Marit' }];
  await app.admin.call('save_flow', { flowId: seriesId, characters: renamed });
  expect(brief(await likenessOf(frame))).toEqual(['Marit 0.9 on_model']);
  expect(measured.filter((grey) => grey === 110)).toHaveLength(2);

  const shots = [{ id: shot.id, cast: [{ name: 'Teo' }] }];
  await app.admin.call('save_episode', { seriesId, shots });
  expect(brief(await likenessOf(frame))).toEqual(['Teo 0.1 drifted']);
});

test('a delivery does not wait for the model, and a score changes nothing else', async () => {
  const agent = await app.admin.newWorkspace();
  const { seriesId, list } = await newSeries(agent);
  const heard = [];
  onTestFinished(app.studio.events.subscribe(agent.workspaceId, (event) => heard.push(event)));
  const release = holdModel();
  const { referenceUri } = await agent.call('create_character_reference', {
    seriesId,
    name: 'Mara',
  });
  await expect.poll(() => measured).toHaveLength(1);
  const before = await agent.call('list_candidates', { seriesId, limit: 1 });
  expect(before).toMatchObject({ measuring: 1, candidates: [{ image: { uri: referenceUri } }] });
  const { version } = await agent.call('get_flow', { flowId: seriesId });

  heard.length = 0;
  release();
  await expect.poll(() => heard).toContainEqual({ type: 'likeness', flowId: seriesId });
  expect((await list())[0]).toMatchObject({ likeness: [{}], kept: false, discarded: false });
  expect((await agent.call('get_flow', { flowId: seriesId })).version).toBe(version);
  expect((await agent.wallet()).spent).toBe(1);
});

test('after the install, workspaces take turns, and a new picture passes the old ones', async () => {
  isInstalled = false;
  const one = await newSeries(await app.admin.newWorkspace());
  const other = await newSeries(await app.admin.newWorkspace());
  for (const grey of [21, 22, 23, 24]) await one.upload(grey, MARA);
  for (const grey of [31, 32, 33, 34]) await other.upload(grey, MARA);
  const discarded = await one.upload(25, MARA);
  await one.review(discarded, 'discard');
  // A frame that was saved into its shot is no candidate.
  const frameUri = await other.upload(35);
  await other.addShot([{ name: 'Teo' }], { frameUri });
  await app.studio.measurer.finish();
  expect(measured).toEqual([]);

  const release = holdModel();
  isInstalled = true;
  await app.admin.call('install_local_model', { name: 'likeness' });
  await expect.poll(() => measured).toHaveLength(1);
  await one.upload(29, MARA);
  release();
  await untilStored(frameUri);
  await app.studio.measurer.finish();
  expect(measured.slice(0, 3)).toContain(29);
  expect(measured.slice(0, 4).filter((grey) => grey > 30)).toHaveLength(2);
  expect(measured.toSorted()).toEqual([21, 22, 23, 24, 29, 31, 32, 33, 34, 35]);
  expect(brief(await one.likenessOf(discarded))).toEqual(['Mara 0.25 drifted']);
});

test('lists by likeness and by verdict, in pages', async () => {
  const { seriesId, upload, addShot, list } = await newSeries();
  for (const grey of [70, 20, 90, 40]) await upload(grey, MARA);
  await upload(105, await addShot([{ name: 'Mara' }, { name: 'Teo' }]));
  await upload(1, { kind: 'style' });
  await list();
  async function greysOf(input) {
    const greys = [];
    let cursor;
    do {
      const page = await app.admin.call('list_candidates', {
        seriesId,
        limit: 3,
        cursor,
        ...input,
      });
      greys.push(...page.candidates.map(({ fileName }) => parseInt(fileName)));
      cursor = page.nextCursor;
    } while (cursor);
    return greys;
  }
  expect(await greysOf({ sort: 'most_like' })).toEqual([200, 100, 90, 70, 40, 20, 105, 1]);
  expect(await greysOf({ sort: 'least_like' })).toEqual([105, 20, 40, 70, 90, 200, 100, 1]);
  expect(await greysOf({ verdict: 'drifted' })).toEqual([105, 40, 20]);
  expect(await greysOf({ verdict: 'on_model', name: 'Mara' })).toEqual([90, 100]);
  const { nextCursor: cursor } = await app.admin.call('list_candidates', { seriesId, limit: 1 });
  const mixed = await app.admin.refusal('list_candidates', { seriesId, sort: 'most_like', cursor });
  expect(mixed.message).toContain('cursor');
});

test("a person's verdict holds for its reference, and goes along into copies and archives", async () => {
  const { seriesId, kept, upload, keep, review, addShot, likenessOf } = await newSeries();
  const option = await upload(20, MARA);
  const frame = await upload(110, await addShot([{ name: 'Mara' }, { name: 'Teo' }]));
  const verdicts = [
    { uri: option, name: 'Mara', verdict: 'on_model' },
    { uri: frame, name: 'Teo', verdict: 'on_model' },
  ];
  const overrule = (...given) => person.attempt('overrule_likeness', { seriesId, verdicts: given });
  const byKey = await app.admin.refusal('overrule_likeness', { seriesId, verdicts });
  expect(byKey.code).toBe('forbidden');
  const absent = await overrule(verdicts[0], { ...verdicts[0], name: 'Teo' });
  expect(absent.error.message).toContain('Teo is not in option 2');
  expect(brief(await likenessOf(option))).toEqual(['Mara 0.2 drifted']);

  await likenessOf(frame);
  const { candidates } = await overrule(...verdicts);
  expect(candidates[0].likeness).toMatchObject([
    { score: 0.2, verdict: 'on_model', overruled: { measured: 'drifted' } },
  ]);
  expect(candidates[1].likeness[0].overruled).toBeUndefined();
  expect(await overrule(...verdicts)).toMatchObject({
    candidates: [{ likeness: candidates[0].likeness }, {}],
  });

  await keep(90, MARA);
  expect(brief(await likenessOf(option))).toEqual(['Mara 0.3 drifted']);
  await review(kept.Mara, 'keep');

  const overruledIn = async (flowId) =>
    (await listMeasured(app.admin, { seriesId: flowId })).flatMap(({ likeness, fileName }) =>
      likeness.flatMap(({ name, overruled }) => (overruled ? `${name} in ${fileName}` : [])),
    );
  const both = ['Teo in 110.png', 'Mara in 20.png'];
  const copy = await app.admin.call('duplicate_flow', { flowId: seriesId });
  expect(await overruledIn(copy.flowId)).toEqual(both);
  const toFlowId = await app.admin.newSeries({ characters: [] });
  const id = candidates[0].subject.id;
  await app.admin.call('copy_entry', { flowId: seriesId, id, toFlowId });
  expect(await overruledIn(toFlowId)).toEqual(['Mara in 20.png']);
  async function throughArchive() {
    const made = await app.admin.call('export_file', { flowId: seriesId, format: 'archive' });
    const { uploadId } = await app.admin.upload(
      await buffer((await app.fetch(made.downloadUrl)).body),
    );
    return (await app.admin.call('import_file', { fileName: 'a.zip', uploadId })).flowId;
  }
  expect(await overruledIn(await throughArchive())).toEqual(both);

  await overrule({ ...verdicts[1], verdict: 'measured' });
  expect(await overruledIn(seriesId)).toEqual(['Mara in 20.png']);
});

test('a frame that was saved into its shot can be overruled, also when it is the candidate of another', async () => {
  const { seriesId, upload, addShot, list } = await newSeries();
  const frameUri = await upload(20);
  const overrule = (name) =>
    person.attempt('overrule_likeness', {
      seriesId,
      verdicts: [{ uri: frameUri, name, verdict: 'on_model' }],
    });
  expect((await overrule('Mara')).error.code).toBe('not_found');
  const shot = await addShot([{ name: 'Mara' }], { frameUri });
  expect((await overrule('Teo')).error.code).toBe('invalid_input');
  expect(await list({ subject: shot })).toEqual([]);
  await overrule('Mara');
  expect(await list({ subject: shot })).toMatchObject([
    { kept: true, likeness: [{ score: 0.2, verdict: 'on_model' }] },
  ]);
  await addShot([{ name: 'Teo' }], { frameUri });
  expect((await overrule('Teo')).error).toBeUndefined();
});

test('an archive opens after the reference of an overruled verdict was deleted', async () => {
  const { seriesId, upload, keep, review } = await newSeries();
  const uri = await keep(77, MARA);
  const verdicts = [{ uri: await upload(20, MARA), name: 'Mara', verdict: 'on_model' }];
  await person.call('overrule_likeness', { seriesId, verdicts });
  await keep(90, MARA);
  await review(uri, 'discard');
  await person.call('delete_picture', { uri });
  const made = await app.admin.call('export_file', { flowId: seriesId, format: 'archive' });
  const { uploadId } = await app.admin.upload(
    await buffer((await app.fetch(made.downloadUrl)).body),
  );
  expect(await app.admin.call('import_file', { fileName: 'a.zip', uploadId })).toHaveProperty(
    'flowId',
  );
});

test('measure_likeness takes any picture, and says what is missing', async () => {
  const { seriesId, upload, keep } = await newSeries();
  const uri = await upload(180);
  const measure = (input) =>
    app.admin.attempt('measure_likeness', { seriesId, uri, name: 'Mara', ...input });
  expect(await measure({})).toMatchObject({ score: 0.2, verdict: 'drifted' });
  expect(await measure({ name: 'teo' })).toMatchObject({ score: 0.8, verdict: 'unsure' });
  await keep(175, { ...MARA, outfit: 'Kimono' });
  expect(await measure({ outfit: 'Kimono' })).toMatchObject({ score: 0.95, verdict: 'on_model' });
  await measure({});
  expect(measured.filter((grey) => grey === 180)).toHaveLength(3);

  expect((await measure({ name: 'Pim' })).error.message).toContain('Pim has no kept picture');
  expect((await measure({ name: 'Han' })).error.code).toBe('not_found');
  const failed = await measure({ uri: await upload(UNREADABLE) });
  expect(failed.error.message).toContain('could not measure');
  await person.call('delete_picture', { uri });
  expect((await measure({})).error.message).toContain('was deleted');
});

test('a flood of measure_likeness is bounded, and another workspace gets past it', async () => {
  const other = await app.admin.newWorkspace();
  const [ours, theirs] = [await newSeries(), await newSeries(other)];
  const ask = async (client, { seriesId, upload }, grey) => {
    const input = { seriesId, uri: await upload(grey), name: 'Mara' };
    return () => client.attempt('measure_likeness', input);
  };
  const calls = [await ask(app.admin, ours, 41), await ask(app.admin, ours, 42)];
  const theirCall = await ask(other, theirs, 43);
  await app.studio.measurer.finish();
  const release = holdModel();
  const first = calls[0]();
  await expect.poll(() => measured).toEqual([41]);
  const flood = Array.from({ length: MAX_WAITING_CALLS }, calls[1]);
  expect((await Promise.race(flood)).error.code).toBe('rate_limited');
  const waiting = vi.spyOn(app.studio.measurer.comparer, 'compareNow');
  const their = theirCall();
  await expect.poll(() => waiting).toHaveBeenCalled();
  await app.db.measurement.count();
  release();
  await Promise.all([first, their, ...flood]);
  expect(measured.toSorted()).toEqual([41, 42, 43]);
});

test('a picture that cannot be measured holds up no other, and is tried again later', async () => {
  const { upload, likenessOf } = await newSeries();
  const [bad, good] = [await upload(UNREADABLE, MARA), await upload(90, MARA)];
  expect(await likenessOf(bad)).toBeUndefined();
  expect(brief(await likenessOf(good))).toEqual(['Mara 0.9 on_model']);
  await app.studio.measurer.finish();
  expect(measured).toEqual([UNREADABLE, 90]);

  const [{ key }] = await storedFor(bad);
  await app.db.measurement.updateMany({ where: { key }, data: { retryAt: new Date(0) } });
  await likenessOf(bad);
  await app.studio.measurer.finish();
  expect(measured).toEqual([UNREADABLE, 90, UNREADABLE]);
  const [{ retryAt }] = await storedFor(bad);
  expect(retryAt.getTime()).toBeGreaterThan(Date.now() + 20_000);
  await app.db.measurement.updateMany({ where: { key }, data: { retryAt: new Date('2999') } });
});

test('a start takes up what a crash left, and measures nothing twice', async () => {
  const before = await startStudio();
  const { upload, list } = await newSeries(before.admin);
  const [claimed, unheard] = [await upload(51, MARA), await upload(52, MARA)];
  await upload(53, MARA);
  await list();
  await before.studio.measurer.stop();
  await before.db.$executeRaw`
    UPDATE "Measurement" SET matches = NULL, "retryAt" = now() WHERE starts_with(key, ${idOf(claimed)})`;
  await before.db.measurement.deleteMany({ where: { key: { startsWith: idOf(unheard) } } });
  await before.db.measuredPart.deleteMany();
  await before.close();

  measured = [];
  const after = await startStudio({}, { storage: before.storage });
  onTestFinished(after.stop);
  await after.studio.measurer.finish();
  expect(measured).toEqual([52, 51]);
  expect(await after.db.measuredPart.count()).toBe(1);
});

test.runIf(onPostgres())(
  'a restored studio shows scores and overruled verdicts without the model',
  async () => {
    const { seriesId, upload, list } = await newSeries();
    const verdicts = [{ uri: await upload(20, MARA), name: 'Mara', verdict: 'on_model' }];
    await person.call('overrule_likeness', { seriesId, verdicts });
    const before = (await list()).map(({ likeness }) => likeness);
    const [file, storage] = [join(scratchFolder(), 'backup'), await newStorage({ bare: true })];
    await writeFile(file, takeBackup(app.studio));
    await restore(readSettings(storage.env), file, { keepAccess: true });

    isInstalled = false;
    const restored = await startStudio({}, { storage });
    onTestFinished(restored.stop);
    const after = await listMeasured(restored.admin, { seriesId });
    expect(after.map(({ likeness }) => likeness)).toEqual(before);
    expect(before[0]).toMatchObject([{ score: 0.2, overruled: { measured: 'drifted' } }]);
  },
);

test.runIf(onPostgres())('two processes share the work', async () => {
  const other = await startStudio({}, { storage: app.storage });
  onTestFinished(other.close);
  const { upload, list } = await newSeries();
  const release = holdModel();
  for (const grey of [61, 62, 63, 64]) await upload(grey, MARA);
  await expect.poll(() => measured).toHaveLength(2);
  release();
  await list();
  await other.studio.measurer.finish();
  expect(measured.toSorted()).toEqual([61, 62, 63, 64]);
});
