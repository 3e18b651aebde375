import { expect, it } from 'vitest';
import { button, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();
const call = (name, input) => studio.server.admin.call(name, input);

async function newScene() {
  const characters = [
    { name: 'Mara', visualDescription: 'A woman with red hair, in a yellow jacket.' },
    { name: 'Pim', visualDescription: 'A boy with black hair, in a blue sweater.' },
  ];
  const { flowId: seriesId } = await studio.newSeries({ characters, visualStyle: 'Ink and wash' });
  const shots = [
    { action: 'Mara and Pim sit on the pier.', camera: 'Wide' },
    { dialogue: 'Mara (whispering, terrified): Is it late?', camera: 'Close-up' },
  ];
  const { episodeId, scenes } = await call('save_episode', {
    seriesId,
    scenes: [{ heading: 'EXT. PIER - DUSK', shots }],
  });
  const [first, second] = scenes[0].shots;
  for (const subject of [
    ...characters.map(({ name }) => ({ kind: 'character', name })),
    { kind: 'shot', id: first.id },
  ]) {
    const { jobs } = await call('create_candidates', { seriesId, subject });
    await call('review_candidates', {
      seriesId,
      decisions: [{ uri: jobs[0].image.uri, action: 'keep' }],
    });
  }
  return { path: `/series/${seriesId}/episodes/${episodeId}`, shotId: second.id };
}

it('flips a scene and sends an earlier frame, and the prompt on the screen follows', async () => {
  const { path, shotId } = await newScene();
  const page = await studio.open(`${path}?shot=${shotId}`);
  const prompt = page.getByRole('region', { name: 'What the model gets' });
  const sides = page.getByRole('list', { name: 'From screen left to right' }).getByRole('listitem');
  await sees(prompt, /Mara speaks to Pim: whispering, terrified/);
  expect(await sides.allInnerTexts()).toEqual(['Mara', 'Pim']);

  await button(page, 'Flip the screen sides').click();
  await sees(prompt, /Mara is screen right/);
  expect(await sides.allInnerTexts()).toEqual(['Pim', 'Mara']);
  await page.keyboard.press('Control+z');
  await sees(prompt, /Mara is screen left/);

  await page.getByRole('radio', { name: 'Frame before' }).click();
  await sees(prompt, /Reference 2 shows Earlier frame/);
  await page.reload();
  await sees(prompt, /Reference 2 shows Earlier frame/);
  await expectUsable(page, 'directing');
  await page.getByRole('checkbox', { name: 'Send the frame of 1.1' }).click();
  await prompt.getByText(/Reference 2 shows/).waitFor({ state: 'detached' });
});

it('shows a plan’s prompts, and leaves out what a model has no place for', async () => {
  const { path } = await newScene();
  const [, , seriesId, , episodeId] = path.split('/');
  await call('save_model', { id: 'one', label: 'One', copyOf: 'sketch', maxReferences: 1 });
  await call('save_flow', { flowId: seriesId, defaultModel: 'one' });
  const { scenes } = await call('get_episode', { seriesId, episodeId });
  const shots = [{ action: 'Mara hugs Pim.' }];
  await call('save_episode', {
    seriesId,
    episodeId,
    scenes: [{ id: scenes[0].id, continuity: 'first', shots }],
  });

  const page = await studio.open(path);
  await button(page, 'See the plan').click();
  const dialog = page.getByRole('dialog');
  await sees(dialog, 'Drawn without the earlier frame.');
  await button(dialog, /^The prompt of .*1\.2/).click();
  await sees(dialog, /Mara speaks to Pim: whispering, terrified/);
  await expectUsable(page, 'plan-prompt');
  await button(dialog, 'Leave it out').click();
  await button(dialog, /^The prompt of .*1\.3/).waitFor();
});
