import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { button, field, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

const SCRIPT = `Title: The Quay
Author: The studio

EXT. QUAY - DAY

MARA (30s, a red coat) coils a rope.

OSKAR (70, a white beard) mends a net. The MAILMAN cycles by.

MARA
Tie her off.

${Array.from({ length: 9 }, (_, index) => `[[Check the tide table, page ${index + 1}]]`).join('\n\n')}

SKIPPER
Now, I said.

TANNOY
The ferry is late.

PIM
I heard.

CUT TO:

INT. TANNOY - DAY

Wires hum.
`;

const choose = (dialog, name, buffer) =>
  dialog
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
const tick = (dialog, name) => dialog.getByRole('checkbox', { name, exact: true });

async function namesIn(page) {
  const flowId = /flow_\w+/.exec(page.url())[0];
  const { characters } = await studio.server.admin.call('get_flow', { flowId });
  return characters.map(({ name, aliases }) => [name, ...aliases].join(' = '));
}

test('an encoding is one click among previews, and is remembered for the next file that needs one', async () => {
  const listOf = (name) =>
    `Name,Appearance\r\n${name},Kırmızı palto\r\nGül ${name},Yeşil şapka\r\n`;
  const page = await studio.open('/');
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').click();
  const accepted = await dialog.locator('input[type=file]').getAttribute('accept');
  expect(accepted.split(',')).toEqual(
    expect.arrayContaining(['.md', '.trelby', '.fadein', '.highland']),
  );
  await choose(dialog, 'Kadro.csv', iconv.encode(listOf('Işık'), 'windows-1254'));
  await sees(dialog, 'Which of these reads correctly?');
  expect(await button(dialog, 'Import').isDisabled()).toBe(true);
  await expectUsable(page, 'the encodings');
  await button(dialog, /windows-1252 Iþýk/).click();
  await tick(dialog, 'Iþýk').waitFor();
  await button(dialog, 'Change').click();
  await button(dialog, /^Turkish.*Işık/).click();
  await tick(dialog, 'Gül Işık').uncheck();
  await sees(dialog, '1 new, 1 left out');
  await expectUsable(page, 'a list in a chosen encoding');
  await button(dialog, 'Import 1').click();
  await button(page, 'Skip for now').click();
  await page.waitForURL(/\/cast$/);
  expect(await namesIn(page)).toEqual(['Işık']);

  await page.reload();
  await button(page, 'Import').click();
  await choose(dialog, 'More.csv', iconv.encode(listOf('Ayşe'), 'windows-1254'));
  await tick(dialog, 'Ayşe').waitFor();
  await sees(dialog, '(windows-1254), as you last chose');
  await sees(dialog, 'Ayşe,Kırmızı palto');
  await tick(dialog, 'Ayşe').uncheck();
  await sees(dialog, '1 new, 1 left out');
  await field(dialog, 'Appearance').selectOption('name');
  await field(dialog, 'Name').selectOption('description');
  await tick(dialog, 'Yeşil şapka').waitFor();
  expect(await tick(dialog, 'Ayşe').count()).toBe(0);
  await button(dialog, 'Back').click();
  await choose(dialog, 'Unicode.csv', Buffer.from(listOf('Çağla')));
  await tick(dialog, 'Çağla').waitFor();
  expect(await button(dialog, 'Change').count()).toBe(0);
});

test('the preview shows what is left out, and its ticks and joins hold for the next draft', async () => {
  const page = await studio.open('/');
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').click();
  await choose(dialog, 'Quay.fountain', Buffer.from(SCRIPT));
  const leftOut = dialog.getByRole('region', { name: 'Left out' });
  await sees(leftOut, 'page 3');
  expect(await leftOut.getByText('page 9').count()).toBe(0);
  await expectUsable(page, 'what is left out');
  await button(leftOut, 'Show 6 more').click();
  await sees(leftOut, 'page 9');

  await button(dialog, 'See the suggestions').click();
  await dialog.getByLabel('Who Pim is').selectOption('Tannoy');
  await sees(dialog, 'is Tannoy');
  await tick(dialog, 'Tannoy').uncheck();
  await tick(dialog, 'Oskar').check();
  await dialog.getByLabel('Who Skipper is').selectOption('Mara');
  await sees(dialog, '2 new, 1 matched, 1 left out');
  await expectUsable(page, 'a chosen cast');
  await dialog.getByRole('radio', { name: 'Places' }).click();
  expect(await tick(dialog, 'Tannoy').isChecked()).toBe(true);
  await button(dialog, 'Import').click();
  await button(page, 'Skip for now').click();
  await page.waitForURL(/episodes\/episode_/);
  await sees(page, 'The ferry is late.');
  const cast = ['Mara = Skipper', 'Pim', 'Oskar'];
  expect(await namesIn(page)).toEqual(cast);

  await button(page, 'Import').click();
  await choose(dialog, 'Quay 2.fountain', Buffer.from(SCRIPT.replace('is late', 'is very late')));
  await dialog.getByRole('radio', { name: 'Cast' }).click();
  expect(await tick(dialog, 'Tannoy').isChecked()).toBe(false);
  await expectUsable(page, "a later draft's cast");
  await button(dialog, 'Import').click();
  await dialog.waitFor({ state: 'detached' });
  expect(await namesIn(page)).toEqual(cast);
});

test('the cast screen asks for the looks that a script does not give', async () => {
  const { admin } = studio.server;
  const { flowId } = await admin.call('import_file', { fileName: 'Quay.fountain', text: SCRIPT });
  const page = await studio.open(`/series/${flowId}/cast`);
  const dialog = page.getByRole('dialog');
  await sees(page, '3 characters cannot be drawn until you say how they look.');
  await expectUsable(page, 'a cast with no looks');
  await button(page, 'Describe them').click();
  await field(dialog, 'Skipper').fill('Sixty, a blue cap');
  await field(dialog, 'Pim').fill('A small boy');
  await expectUsable(page, 'asking for looks');
  await button(dialog, 'Done').click();
  await sees(page, 'Tannoy cannot be drawn');
  await expect
    .poll(async () => (await admin.call('get_flow', { flowId })).characters.at(-1))
    .toMatchObject({ name: 'Pim', visualDescription: 'A small boy' });
});
