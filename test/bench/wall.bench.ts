import { expect, test } from 'vitest';
import { assetIdOf } from '@/lib/assets/assets';
import { METHOD } from '@/lib/generation/likeness/measurements';
import { picture } from '../doubles/pictures';
import { uploadBytes } from '../support/sketched-cast';
import { startStudio } from '../support/studio';
import { inTurns, millisecondsOf, report } from './measure';

const [EPISODES, SCENES, SHOTS] = [20, 15, 10];

test('the wall of a character who is in 3,000 kept frames', async () => {
  const app = await startStudio({}, { dispatch: false });
  const { admin, db } = app;
  const referenceImageUri = await uploadBytes(admin, await picture('Mara'));
  const referenceId = assetIdOf(referenceImageUri);
  const seriesId = await admin.newSeries({
    characters: [{ name: 'Mara', visualDescription: 'Tall.', referenceImageUri }],
  });
  const total = EPISODES * SCENES * SHOTS;
  await db.$executeRaw`
    INSERT INTO "Asset" SELECT (jsonb_populate_record(a, jsonb_build_object('id', 'img_' || n))).*
    FROM "Asset" a, generate_series(1, ${total}::int) n WHERE id = ${referenceId}`;
  await db.$executeRaw`
    INSERT INTO "Measurement" (key, method, "workspaceId", matches)
    SELECT 'img_' || n || ' ' || id, ${METHOD}, "workspaceId", jsonb_build_array(jsonb_build_object(
      'score', n * 37 % 100 / 100.0, 'verdict', CASE WHEN n * 37 % 100 < 10 THEN 'drifted' ELSE 'on_model' END))
    FROM "Asset", generate_series(1, ${total}::int) n WHERE id = ${referenceId}`;
  let frames = 0;
  const many = (length, make) => Array.from({ length }, make);
  const shot = () => ({
    action: 'Mara climbs the stairs with the lantern, and looks back at the harbour.',
    cast: [{ name: 'Mara' }],
    frameUri: `asset://img_${++frames}`,
  });
  const ids = [];
  while (ids.length < EPISODES) {
    const scenes = many(SCENES, () => ({ shots: many(SHOTS, shot) }));
    ids.push((await admin.call('save_episode', { seriesId, scenes })).episodeId);
  }
  await db.$executeRaw`VACUUM (ANALYZE)`;

  const wall = () => admin.call('list_appearances', { seriesId, name: 'Mara', limit: 100 });
  expect(await wall()).toMatchObject({ total, drifted: total / 10 });
  const everyEpisode = async () => {
    for (const episodeId of ids) await admin.call('get_episode', { seriesId, episodeId });
  };
  const { ratio, ours, base } = await inTurns(
    5,
    () => millisecondsOf(wall),
    () => millisecondsOf(everyEpisode),
  );
  const figure = `${ratio.toFixed(2)}x (${ours.toFixed(0)} against ${base.toFixed(0)} ms)`;
  report('A page of the wall, against reading each episode', figure, ratio <= 1);
  await app.stop();
});
