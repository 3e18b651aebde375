import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { picture } from '../doubles/pictures';
import { hasLikenessModel, startStudioWithLikeness } from '../support/likeness';
import { frameOf, sketchedCast, uploadBytes } from '../support/sketched-cast';
import { startStudio } from '../support/studio';

const [MARA, THEO] = [{ name: 'Mara' }, { name: 'Theo' }];

/** An episode whose shots keep these pictures, as candidates unless a `uri` is given. */
async function addEpisode(agent, seriesId, title, shots) {
  const scenes = [{ shots: shots.map(({ cast }) => ({ action: 'They wait.', cast })) }];
  const { episodeId, scenes: saved } = await agent.call('save_episode', {
    seriesId,
    title,
    scenes,
  });
  const kept = [];
  for (const [index, { bytes, uri }] of shots.entries()) {
    const subject = { kind: 'shot', id: saved[0].shots[index].id, episodeId };
    kept.push({ subject, uri: uri ?? (await uploadBytes(agent, bytes, { seriesId, subject })) });
  }
  const frames = kept.map(({ subject, uri }) => ({ id: subject.id, frameUri: uri }));
  await agent.call('save_episode', { seriesId, episodeId, shots: frames });
  return { episodeId, kept };
}

describe('without the model', () => {
  let app, agent;
  beforeAll(async () => {
    app = await startStudio();
    agent = await app.admin.newWorkspace();
  });
  afterAll(() => app.stop());

  test('the wall has a character’s candidates, and its kept frames in every episode', async () => {
    const [face, gala, loose] = await Promise.all(
      ['face', 'gala', 'loose'].map(async (name) => uploadBytes(agent, await picture(name))),
    );
    const outfits = [{ name: 'Gala', description: 'A gown.', referenceImageUri: gala }];
    const seriesId = await agent.newSeries({
      characters: [{ ...MARA, referenceImageUri: face, outfits }, THEO],
    });
    const subject = { kind: 'character', name: 'Mara' };
    await uploadBytes(agent, await picture('sheet'), { seriesId, subject });
    const pilot = await addEpisode(agent, seriesId, 'Pilot', [
      { cast: [THEO], bytes: await picture('theo') },
      { cast: [THEO, { ...MARA, outfit: 'Gala' }], bytes: await picture('both') },
    ]);
    const finale = await addEpisode(agent, seriesId, 'Finale', [
      { cast: [MARA], uri: loose },
      { cast: [MARA], uri: pilot.kept[1].uri },
    ]);
    const list = (more) => agent.call('list_appearances', { seriesId, name: 'Mara', ...more });
    const summary = ({ appearances }) =>
      appearances.map((one) => [one.subject.name, one.episodeTitle, one.number, one.referenceUri]);
    const expected = [
      ['Mara', undefined, 1, face],
      ['Shot 1.2', 'Pilot', 1, gala],
      ['Shot 1.1', 'Finale', 0, face],
    ];
    const first = await list({ limit: 2 });
    expect(first).toMatchObject({ total: 3, drifted: 0 });
    expect(first.measuring).toBeUndefined();
    const second = await list({ limit: 2, cursor: first.nextCursor });
    expect([...summary(first), ...summary(second)]).toEqual(expected);
    expect(second.nextCursor).toBeUndefined();

    const [{ uri: fix, subject: shot }] = finale.kept;
    const { jobs } = await agent.call('create_candidates', { seriesId, subject: shot, fix });
    const fixUri = jobs[0].image.uri;
    expect((await list()).appearances[2].fix.image.uri).toBe(fixUri);
    const { episodeId } = finale;
    const { frames } = await agent.call('get_episode_likeness', { seriesId, episodeId });
    expect(frames).toEqual([{ shotId: shot.id, uri: loose, fixUri }]);

    await agent.call('save_episode', { seriesId, episodeId: pilot.episodeId, removed: true });
    expect(summary(await list()).slice(1)).toEqual([expected[2], ['Shot 1.2', 'Finale', 1, face]]);
  });
});

test.skipIf(!hasLikenessModel)('the drifted come first, and their fix names them', async () => {
  const app = await startStudioWithLikeness();
  try {
    const agent = await app.admin.newWorkspace();
    const person = await app.addMember(agent.workspaceId, 'editor');
    const seriesId = await agent.newSeries({ characters: await sketchedCast(agent) });
    const { kept } = await addEpisode(agent, seriesId, 'Pilot', [
      { cast: [MARA], bytes: await frameOf(['Mara']) },
      { cast: [MARA, THEO], bytes: await frameOf(['Stranger', 'Theo']) },
    ]);
    const wallOf = (name) => agent.call('list_appearances', { seriesId, name });
    await expect
      .poll(async () => (await wallOf('Mara')).measuring, { timeout: 60_000 })
      .toBeUndefined();
    const { appearances, drifted } = await wallOf('Mara');
    expect([drifted, (await wallOf('Theo')).drifted]).toEqual([1, 0]);
    expect(appearances.map(({ image }) => image.uri)).toEqual([kept[1].uri, kept[0].uri]);

    const promptOfFix = async () =>
      (await agent.call('quote_fixes', { seriesId, pictures: [kept[1]] })).fixes[0].prompt;
    expect(await promptOfFix()).toContain('correct above all: Mara.');
    const verdicts = [{ uri: kept[1].uri, name: 'Mara', verdict: 'on_model' }];
    await person.call('overrule_likeness', { seriesId, verdicts });
    expect(await promptOfFix()).not.toContain('above all');
    expect((await wallOf('Mara')).drifted).toBe(0);
    expect((await agent.wallet()).spent).toBe(0);
  } finally {
    await app.stop();
  }
});
