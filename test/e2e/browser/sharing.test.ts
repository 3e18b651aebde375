import { expect, it } from 'vitest';
import { button, field, sees, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

it("takes a shortlist to a client's approval, tells its maker, and ends when revoked", async () => {
  const { flowId } = await studio.newSeries();
  const { admin } = studio.server;
  const subject = { kind: 'character', name: 'Mara' };
  const { jobs } = await admin.call('create_candidates', { seriesId: flowId, subject, count: 2 });
  const decisions = jobs.map(({ image }) => ({ uri: image.uri, action: 'star' }));
  await admin.call('review_candidates', { seriesId: flowId, decisions });

  const creator = await studio.open(`/series/${flowId}/reviews`);
  await button(creator, 'New review link').click();
  await field(creator, 'Title').fill('First round');
  await sees(creator, '2 pictures');
  await expectUsable(creator, 'new link');
  await button(creator, 'Make the link').click();
  const link = await creator.locator('pre').innerText();
  await button(creator, 'Done').click();
  await creator.getByRole('link', { name: 'Cast', exact: true }).click();
  await button(creator, 'Export').click();
  const downloading = creator.waitForEvent('download');
  await creator.getByRole('menuitem', { name: /^Options/ }).click();
  expect((await downloading).suggestedFilename()).toBe('Harbour Lights - options.pdf');
  expect(await (await downloading).failure()).toBeNull();

  expect(Object.fromEntries((await fetch(link)).headers)).toMatchObject({
    'referrer-policy': 'no-referrer',
    'x-robots-tag': 'noindex, nofollow',
    'cache-control': expect.stringContaining('no-store'),
  });
  const client = await studio.visit(link);
  await sees(client, 'This link works until');
  await expectUsable(client, 'shortlist');
  await button(client, /Option 2/).click();
  await field(client, 'Comment').fill('<b>This one</b>');
  await button(client, 'Approve').click();
  await sees(client, 'This must not be blank.');
  await field(client, 'Your name').fill('The client');
  await button(client, 'Approve').click();
  await sees(client, 'The client approved');
  await expectUsable(client, 'picture');

  await sees(creator, /The client.? approved .?Mara, option 2/);
  await creator.reload();
  await creator.getByRole('link', { name: /^Reviews ?1 unread/ }).click();
  await sees(creator, '<b>This one</b>');
  await field(client, 'Comment').fill('And darker boots');
  await button(client, 'Send comment').click();
  await sees(creator, 'And darker boots');
  await creator.getByRole('link', { name: 'Reviews', exact: true }).waitFor();
  await expectUsable(creator, 'reviews');

  await button(creator, 'Revoke First round').click();
  await button(creator, 'Revoke').click();
  await sees(creator, 'Revoked');
  expect((await client.reload())?.status()).toBe(404);
  await sees(client, 'This review link no longer works');
});

it('exports an episode as chosen, outlasts a lost answer, and says what it left out', async () => {
  const { flowId } = await studio.newSeries();
  const { episodeId } = await studio.server.admin.call('save_episode', {
    seriesId: flowId,
    title: 'Pilot',
    scenes: [{ heading: 'INT. LAB', shots: [{ action: 'வணக்கம்' }] }],
  });
  const page = await studio.open(`/series/${flowId}/episodes/${episodeId}`);
  const choose = async (name) => {
    await button(page, 'Export').click();
    await page.getByRole('menuitem', { name }).click();
  };
  const confirm = () => button(page.getByRole('dialog'), 'Export').click();

  await choose(/^Subtitles/);
  await confirm();
  await sees(page, 'This episode has no dialogue');
  await button(page, 'Close').click();
  await button(page, 'Export').and(page.locator(':focus')).waitFor();

  let calls = 0;
  await page.route('**/api/v1/export_file', async (route) => {
    if (++calls === 2) return route.abort();
    const json = await (await route.fetch()).json();
    const unfinished = { ...json, downloadUrl: undefined, progress: 40 };
    return route.fulfill({ json: calls === 1 ? unfinished : json });
  });
  await choose(/^Editing timeline/);
  await field(page, 'Format').selectOption({ index: 1 });
  await field(page, 'Frames a second').selectOption('29.97');
  const [asking, downloading] = [page.waitForRequest(/export_file/), page.waitForEvent('download')];
  await Promise.all([
    page.locator('[aria-valuenow="40"]').waitFor({ state: 'attached' }),
    confirm(),
  ]);
  expect((await asking).postDataJSON()).toMatchObject({ format: 'fcpxml', frameRate: 29.97 });
  expect((await downloading).suggestedFilename()).toBe('Harbour Lights - Pilot - fcpxml.zip');
  await sees(page, 'cannot draw these characters');
});
