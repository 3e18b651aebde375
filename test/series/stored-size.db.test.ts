import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_OVERLAY_BYTES } from '@/lib/series/episodes/overlay';
import { startStudio } from '../support/studio';

let app, agent;
beforeAll(async () => {
  app = await startStudio({}, { dispatch: false });
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const words = (bytes) => randomBytes(bytes / 2).toString('hex');

async function newEpisode(scenes, shotsEach) {
  const seriesId = await agent.newSeries();
  const shots = () => Array.from({ length: shotsEach }, () => ({ action: words(100) }));
  const episode = await agent.call('save_episode', {
    seriesId,
    scenes: Array.from({ length: scenes }, () => ({ shots: shots() })),
  });
  const at = { seriesId, episodeId: episode.episodeId };
  return {
    episode,
    save: (patch) => agent.call('save_episode', { ...at, ...patch }),
    read: (version?) => agent.call('get_episode', { ...at, version }),
  };
}

async function storedBytes() {
  const [{ bytes }] = await app.db.$queryRaw`
    SELECT sum(pg_total_relation_size(oid))::int AS bytes FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> 'Activity'`;
  return bytes;
}

test('a one-word save of 2,000 shots stores under 10 KB, before any vacuum', async () => {
  const { episode, save } = await newEpisode(100, 20);
  const SAVES = 8;
  const before = await storedBytes();
  for (const { shots } of episode.scenes.slice(0, SAVES))
    await save({ shots: [{ id: shots[0].id, action: 'Rain' }], changedOnly: true });
  expect(((await storedBytes()) - before) / SAVES).toBeLessThan(10_000);
});

test('every version reads as it was saved, whether its edits were kept apart or folded in', async () => {
  const { episode, save, read } = await newEpisode(2, 3);
  const [{ id: sceneId, shots }] = episode.scenes;
  const long = shots.map(({ id }) => ({
    shots: [{ id, prompt: words(MAX_OVERLAY_BYTES / 2 - 400) }],
  }));
  const patches = [
    { title: 'Rain', shots: [{ id: shots[0].id, action: '', durationMs: 1_000 }] },
    {
      scenes: [{ id: sceneId, heading: 'EXT. PIER' }],
      shots: [{ id: shots[1].id, cast: [{ name: 'Mara' }] }],
    },
    ...long,
    { shots: [{ id: shots[1].id, cast: [], prompt: 'Short' }] },
    { remove: [shots[0].id] },
    { shots: [{ id: shots[1].id, prompt: '' }] },
  ];
  const versions = [episode];
  for (const patch of patches) {
    versions.push(await save(patch));
    expect(await read()).toEqual(versions.at(-1));
    const { overlay } = await app.db.episode.findFirstOrThrow({ where: { id: episode.episodeId } });
    expect(JSON.stringify(overlay).length).toBeLessThanOrEqual(MAX_OVERLAY_BYTES);
  }
  for (const version of versions) expect(await read(version.version)).toEqual(version);
});
