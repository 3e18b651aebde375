import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { picture } from '../../doubles/pictures';
import { importEpisode } from '../../imports/episodes';
import { workbook } from '../../imports/fixtures';
import { finalDraftOf, fountainOf, STORY } from '../../imports/scripts';
import { button, field, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

const choose = async (within, name, buffer) =>
  within
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: await buffer });

test('a workbook becomes a series once its columns are corrected, and a pasted list updates it', async () => {
  const rows = [
    ['Type', 'Character', 'Name', 'Appearance', 'Age'],
    ['Character', 'Mara', 'Voice one', 'Short black hair and a red coat', '34'],
    ['Character', 'Old Tobben', 'Voice two', 'A grey beard and round glasses', '71'],
    ['Location', 'The pier', 'None', 'Wet planks under one lamp'],
  ];
  const page = await studio.open('/');
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').click();
  await expectUsable(page, 'choosing a file');
  await choose(dialog, 'plain.png', picture('plain'));
  await sees(dialog, 'This picture holds no character card');
  await button(dialog, 'Back').click();

  await choose(dialog, 'Harbour.xlsx', workbook({ Cast: { rows } }));
  await sees(dialog, 'could hold the names');
  await expectUsable(page, 'the preview');
  await field(dialog, 'Character').selectOption('name');
  await sees(dialog.getByRole('region'), 'Old Tobben');
  await button(dialog, 'Import 3').click();
  await button(page, 'Skip for now').click();
  await page.waitForURL(/\/cast$/);
  await sees(page, 'Old Tobben');

  await button(page, 'Import').click();
  await field(dialog, 'Or paste a script or a list').fill(
    'Name\tLook\nMara\tA blue coat\nOld Tobben\t\nPim\tFreckles',
  );
  await button(dialog, 'Preview').click();
  await sees(dialog, '1 new, 1 updated, 1 unchanged');
  await button(dialog, 'Import 2').click();
  await dialog.waitFor({ state: 'detached' });
  await sees(page, 'Pim');

  const flowId = page.url().split('/').at(-2);
  expect(await studio.server.admin.call('get_flow', { flowId })).toMatchObject({
    name: 'Harbour',
    characters: [
      { name: 'Mara', visualDescription: 'A blue coat' },
      { visualDescription: 'A grey beard and round glasses\nAge: 71' },
      { name: 'Pim' },
    ],
    locations: [{ name: 'The pier' }],
  });
});

test('a pasted script becomes an episode, and a new draft of it shows what it changes', async () => {
  const { flowId } = await studio.server.admin.call('save_flow', {
    name: 'Harbour',
    characters: [{ name: 'Tobben' }],
  });
  const page = await studio.open(`/series/${flowId}/episodes`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').first().click();
  await field(dialog, 'Or paste a script or a list').fill(fountainOf(STORY));
  await button(dialog, 'Preview').click();
  await dialog.locator('summary', { hasText: 'INT. BOAT SHED' }).press('Enter');
  await sees(dialog, 'Old Tobben: Shut the door.');
  await dialog.getByRole('radio', { name: 'Cast' }).click();
  await sees(dialog, '30s, a red coat');
  await dialog.getByLabel('Who Old Tobben is').selectOption('Tobben');
  await sees(dialog, '1 new, 1 updated');
  await expectUsable(page, "a script's cast");
  await field(dialog, 'Episode title').fill('The count');
  await button(dialog, 'Import').click();
  await page.waitForURL(/episodes\/episode_/);
  await sees(page, 'Shut the door.');

  await button(page, 'Import').click();
  await choose(
    dialog,
    'second.fdx',
    Buffer.from(finalDraftOf(STORY).replace('Shut the', 'Bolt the')),
  );
  await sees(dialog, '4 kept, 1 changed, 0 added, 0 removed');
  await button(dialog, 'Import').click();
  await dialog.waitFor({ state: 'detached' });
  await sees(page, 'Tobben: Bolt the door.');
  expect(await studio.server.admin.call('get_flow', { flowId })).toMatchObject({
    characters: [{ name: 'Tobben' }, { name: 'Mara' }],
    episodes: [{ title: 'The count', version: 2 }],
  });
});

test('a conflict is chosen in the preview, and what changes behind it is shown before it is saved', async () => {
  const { admin } = studio.server;
  const text = fountainOf(STORY);
  const { at, shots, save } = await importEpisode(admin, { fileName: 'Pier.fountain', text });
  const [rain, , , net, door] = await shots();
  await save({
    shots: [
      { id: rain.id, action: 'Rain, as I see it.' },
      { id: door.id, dialogue: 'Old Tobben: Mind the door.' },
    ],
  });
  const page = await studio.open(`/series/${at.seriesId}/episodes/${at.episodeId}`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').click();
  const draft = text.replace('Rain', 'Snow').replace('Shut', 'Bolt').replace('a net', 'a sail');
  await choose(dialog, 'second.fountain', Buffer.from(draft));
  await dialog.getByRole('radio', { name: /Take the file.*Bolt/ }).check();
  await button(dialog, 'Import').click({ trial: true });
  await expectUsable(page, 'conflicts');

  await save({ shots: [{ id: net.id, action: 'He sleeps.' }] });
  await button(dialog, 'Import').click();
  await sees(dialog, 'nothing was saved');
  await sees(dialog, 'He sleeps.');
  await button(dialog, 'Import').click();
  await dialog.waitFor({ state: 'detached' });
  expect(await shots()).toMatchObject([
    { action: 'Rain, as I see it.' },
    {},
    {},
    { action: 'He sleeps.' },
    { dialogue: 'Old Tobben: Bolt the door.' },
  ]);
});

test("a picture dropped on an agent's link becomes a candidate", async () => {
  const { flowId: seriesId } = await studio.newSeries();
  const { call } = studio.server.admin;
  const subject = { kind: 'character', name: 'Mara' };
  const { uploadUrl } = await call('upload_image', { fileName: 'mara', seriesId, subject });
  const page = await studio.open(uploadUrl);
  await sees(page, 'Add a picture of Mara');
  await choose(page, 'huge.png', Buffer.alloc(26 * 2 ** 20));
  await sees(page, 'over the limit of 25 MB');

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'mara.gif'));
      return transfer;
    },
    [...(await picture('Mara', { format: 'gif' }))],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await sees(page, 'It is a candidate now');
  await expectUsable(page, 'the upload page');
  const { candidates } = await call('list_candidates', { seriesId, subject });
  await sees(page, candidates[0].image.uri);
});

test('a series leaves as an archive, and comes back from the list of series with its receipt', async () => {
  const { flowId, maraPath } = await studio.newSeries({ name: 'Travelling' });
  await studio.server.admin.call('create_character_reference', { seriesId: flowId, name: 'Mara' });
  const page = await studio.open(`/series/${flowId}/cast`);
  await button(page, 'Export').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: /^Series archive/ }).click();
  const download = await downloading;

  await page.getByRole('link', { name: 'Series', exact: true }).first().click();
  await page.waitForURL('/');
  await button(page, 'Import').click();
  const dialog = page.getByRole('dialog');
  await choose(dialog, download.suggestedFilename(), readFile(await download.path()));
  await sees(dialog, 'A series archive with 1 picture and 1 receipt.');
  await button(dialog, 'Import').click();
  await page.waitForURL(/\/cast$/);
  expect(page.url()).not.toContain(flowId);

  await page.goto(`${page.url()}/${maraPath.split('/').at(-1)}`);
  await button(page, 'Enlarge option 1').click();
  await sees(page, '1 credit, paid before it was imported');
});
