import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startOidcDouble } from '../../doubles/oidc';
import { ADMIN } from '../../support/api';
import { balance, button, field, generateButton, sees, signIn, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const PASSWORD = 'a password of their own';

let oidc: Awaited<ReturnType<typeof startOidcDouble>>;
beforeAll(async () => {
  oidc = await startOidcDouble();
});
afterAll(() => oidc.stop());
const studio = studioInBrowser(() => ({ env: oidc.env }));

async function invite(email: string, workspaceId?: string): Promise<string> {
  const input = { email, role: 'editor', workspaceId };
  return (await studio.server.admin.call('invite_member', input)).inviteUrl;
}

async function join(page: Page, name?: string): Promise<void> {
  if (name) await field(page, 'Name').fill(name);
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Join').click();
  await page.waitForURL('/');
}

async function choose(page: Page, menu: string | RegExp, item: RegExp): Promise<void> {
  await button(page, menu).click();
  await page.locator('[role^=menuitem]').filter({ hasText: item }).click();
}

const switcher = (page: Page, name: string) => button(page, new RegExp(`^Workspace: ?${name}`));

it('takes a person from an invitation through two roles to their removal', async () => {
  const { flowId, maraPath } = await studio.newSeries();
  await studio.server.admin.call('create_character_reference', { seriesId: flowId, name: 'Mara' });
  const owner = await studio.open('/members');
  await field(owner, 'E-mail').fill('reviewer@example.com');
  await choose(owner, /^Role:/, /^Viewer/);
  await button(owner, 'Make a link').click();
  const link = await owner.locator('pre').innerText();
  await button(owner, 'Copy the link').and(owner.locator(':focus')).waitFor();
  await sees(owner, 'Invited as a viewer');
  await expectUsable(owner, 'members');

  const guest = await studio.visit(link);
  await expectUsable(guest, 'invitation');
  await join(guest, 'Reviewer');
  await guest.getByRole('link', { name: 'Harbour Lights' }).waitFor();
  expect(await guest.getByRole('main').getByRole('button').count()).toBe(0);
  expect(await guest.getByRole('link', { name: 'Members' }).count()).toBe(0);
  await guest.getByRole('link', { name: 'Harbour Lights' }).click();
  await sees(guest, '1 character,');
  expect(await guest.getByRole('main').getByRole('button').allInnerTexts()).toEqual(['Export']);
  await guest.getByRole('link', { name: 'Settings' }).click();
  expect(await field(guest, 'Visual style').isEditable()).toBe(false);
  expect(await guest.getByRole('radio', { name: '9:16' }).isEnabled()).toBe(false);
  await guest.goto(maraPath);
  await button(guest, 'Enlarge option 1').waitFor();
  expect(await field(guest, 'Description').isEditable()).toBe(false);
  expect(await button(guest, /^(Generate|Keep|Add outfit)/).count()).toBe(0);
  await expectUsable(guest, 'read-only character');

  await choose(owner, /^Role of Reviewer/, /^Editor/);
  await button(owner, 'Change role').click();
  await generateButton(guest).waitFor();
  expect(await field(guest, 'Description').isEditable()).toBe(true);

  await choose(owner, /^Workspace:/, /^Rename/);
  await field(owner, 'Name').fill('Pier Pictures');
  await button(owner, 'Rename').click();
  await switcher(guest, 'Pier Pictures').waitFor();
  await studio.server.admin.call('rename_workspace', { name: 'Studio' });
  await guest.goto('/account');
  await balance(guest).filter({ hasText: /\d/ }).waitFor();
  await button(guest, 'Change name').click();
  await field(guest, 'Name').fill('Story editor');
  await button(guest, 'Save').click();
  await button(guest, /^Account and theme: ?Story editor/).waitFor();

  await choose(owner, 'More for Story editor', /^Remove/);
  await expectUsable(owner, 'removing a member');
  await button(owner, 'Remove').click();
  await guest.waitForURL(/sign-in/);
  await guest.goto(link);
  await sees(guest, 'This invitation no longer works');
});

it('withdraws an invitation, and keeps the last administrator', async () => {
  const link = await invite('withdrawn@example.com');
  const page = await studio.open('/members');
  await choose(page, /^More for/, /^End administrator/);
  await button(page, 'End rights').click();
  await sees(page, 'The last administrator cannot be removed.');
  await button(page, 'Cancel').click();

  await button(page, /^Withdraw .* withdrawn@/).click();
  await sees(page, 'no longer works');
  await page.goto(link);
  await sees(page, 'This invitation no longer works');
});

it('stops a tab whose workspace was switched in another, and loses none of its text', async () => {
  const { maraPath, read } = await studio.newSeries();
  const description = async () => (await read()).characters[0].visualDescription;
  const first = await studio.visit(`/sign-in?next=${maraPath}`);
  await signIn(first);
  await generateButton(first).waitFor();

  /** Leaves the text unsaved until the other tab has switched. */
  async function typeBefore(text: string, switchElsewhere: () => Promise<void>): Promise<void> {
    await first.route('**/api/v1/save_flow', (route) => route.abort());
    await field(first, 'Description').fill(text);
    await switchElsewhere();
    await switcher(second, 'Night Shift').waitFor();
    await first.unrouteAll();
    await first.evaluate(() => dispatchEvent(new Event('online')));
    await sees(first, 'You switched workspace in another tab');
  }

  const second = await first.context().newPage();
  await second.goto('/');
  await balance(second).filter({ hasText: /\d/ }).waitFor();
  await choose(second, /^Workspace:/, /^New workspace/);
  await field(second, 'Name').fill('Night Shift');
  await typeBefore('Typed in the old tab.', () => button(second, 'Create and open').click());
  await expectUsable(first, 'displaced tab');
  await button(first, 'Switch back').click();
  await expect.poll(description).toBe('Typed in the old tab.');

  // Text that is left behind waits for its own workspace.
  await second.reload();
  await balance(second).filter({ hasText: /\d/ }).waitFor();
  await typeBefore('Left behind.', () => choose(second, /^Workspace:/, /^Night Shift/));
  first.on('dialog', (dialog) => void dialog.accept());
  await button(first, 'Reload').click();
  await sees(first, 'Start your first series');
  expect(await first.getByText('Left behind.').count()).toBe(0);
  await button(first, /^Workspace:/).click();
  await first.getByRole('menuitemradio', { checked: false }).first().click();
  await expect.poll(description).toBe('Left behind.');
});

it('joins with an existing account, stops the tab of the last person, and changes the password', async () => {
  const email = 'colourist@example.com';
  const stale = await studio.visit('/sign-in?next=/members');
  await signIn(stale);
  await button(stale, 'Make a link').waitFor();
  const page = await stale.context().newPage();
  await page.goto(await invite(email));
  await sees(page, `This browser is signed in as ${ADMIN.email}`);
  await join(page, 'Colourist');
  await stale.evaluate(() => dispatchEvent(new Event('online')));
  await sees(stale, 'Someone else signed in');
  await stale.close();

  const { workspaceId } = await studio.server.admin.call('create_workspace', { name: 'Annex' });
  await page.goto(await invite(email, workspaceId));
  await sees(page, 'This address has an account here');
  await join(page);
  await switcher(page, 'Annex').waitFor();

  await sees(page, 'Start your first series');
  await choose(page, /^Account/, /^Account/);
  await field(page, 'Current password').fill('not the password');
  await field(page, 'New password').fill('quite another password');
  await button(page, 'Change password').click();
  await sees(page, 'This is not the password of this account.');
  await expectUsable(page, 'account');
  await field(page, 'Current password').fill(PASSWORD);
  await button(page, 'Change password').click();
  await sees(page, 'Password changed');
  await choose(page, /^Account/, /^Sign out/);
  await page.waitForURL(/sign-in/);
  await signIn(page, 'quite another password', email);
  await balance(page).waitFor();
});

describe('through an OIDC provider', () => {
  const proceed = (page: Page) => button(page, 'Continue with Harbour ID').click();

  it('lets an invited address in, at the public address', async () => {
    const email = 'inker@example.com';
    await invite(email);
    oidc.person = { sub: 'inker', email, email_verified: true, name: 'Inker' };
    const page = await studio.visit('/sign-in?next=/account');
    await proceed(page);
    await sees(page, 'You sign in with Harbour ID');
    expect(page.url()).toBe(`${studio.server.url}/account`);
    expect(oidc.redirectUri).toBe(`${studio.server.url}/api/auth/callback/oidc`);

    const { workspaceId } = await studio.server.admin.call('create_workspace', { name: 'Inks' });
    await page.goto(await invite(email, workspaceId));
    expect(await field(page, 'Password').count()).toBe(0);
    await proceed(page);
    await switcher(page, 'Inks').waitFor();
  });

  it('says why it turns others away, and still takes a password', async () => {
    await invite('unverified@example.com');
    const page = await studio.visit('/sign-in');
    for (const [person, reason] of [
      [{ sub: '1', email: 'stranger@example.com', email_verified: true }, 'has not been invited'],
      [{ sub: '2', email: 'unverified@example.com', email_verified: false }, 'not been verified'],
      [undefined, 'did not finish'],
    ] as const) {
      oidc.person = person;
      await proceed(page);
      await sees(page, reason);
      expect((await page.request.post('/api/v1/get_balance', { data: {} })).status()).toBe(401);
    }
    await expectUsable(page, 'refused sign-in');
    await signIn(page);
    await page.waitForURL('/');
  });
});
