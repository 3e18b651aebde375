import { afterAll, beforeAll, expect, test } from 'vitest';
import { daysOfMonth } from '@/lib/rules/calendar';
import { startStudio } from '../support/studio';

let app;
beforeAll(async () => void (app = await startStudio()));
afterAll(() => app.stop());

test('a member who was removed and joins again is one member, and another under that address is not', async () => {
  const { workspaceId } = await app.admin.newWorkspace();
  let member;
  for (const role of ['owner', 'editor', 'editor']) {
    if (member) await app.admin.call('remove_member', { workspaceId, userId: member.userId });
    member = await app.addMember(workspaceId, role, 'desk@example.com');
    await member.call('generate_image', { prompt: 'A fox' });
  }
  const { userId } = member;
  const today = new Date().toISOString().slice(0, 10);
  const month = today.slice(0, 7);
  const expected = [
    { id: userId, label: 'The editor', detail: 'desk@example.com' },
    { label: 'The owner', detail: 'formerly desk@example.com' },
  ];

  const { breakdowns } = await app.admin.call('get_statement', { workspaceId, month });
  const { rows } = breakdowns.find(({ dimension }) => dimension === 'member');
  expect(rows).toMatchObject(expected);
  expect(rows.map(({ pictures }) => pictures)).toEqual([2, 1]);
  for (const from of [today, `${Number(today.slice(0, 4)) - 1}-01-01`]) {
    const range = { workspaceId, from, to: daysOfMonth(month).to };
    const spending = await app.admin.call('get_spending', { ...range, groupBy: 'member' });
    expect(spending.groups).toMatchObject(expected);
  }
  const { choices } = await app.admin.call('list_ledger_filters', { workspaceId });
  expect(choices.filter(({ dimension }) => dimension === 'member')).toMatchObject(expected);
  for (const range of [{}, { from: today }]) {
    const { charges } = await member.call('list_charges', { ...range, groupBy: 'member' });
    expect(charges).toMatchObject([{ id: userId, pictures: 2 }, { pictures: 1 }]);
    const ledger = await app.admin.call('list_transfers', {
      ...range,
      workspaceId,
      userId,
      kind: 'capture',
    });
    expect([ledger.transfers.length, ledger.totals.capture]).toEqual([2, 2]);
  }
});
