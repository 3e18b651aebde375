import { afterAll, beforeAll, expect, test } from 'vitest';
import { nameGroups } from '@/components/admin/reports/words';
import { afterApproval } from '@/lib/client/budget-words';
import { ApiError } from '@/lib/client/call';
import { explain, problemWith } from '@/lib/client/failures';
import { distinctSeries } from '@/lib/client/namesakes';
import { MARA } from '../support/api';
import { startStudio } from '../support/studio';

let app, person;
beforeAll(async () => {
  app = await startStudio();
  person = await app.signIn();
});
afterAll(() => app.stop());

const refusalMessage = async (operation, input) =>
  new ApiError(await person.refusal(operation, input));

test('a refusal reads as a sentence, without the names that programs use', async () => {
  const grant = { reason: 'Test', requestId: 'plain-words' };
  for (const [operation, input, sentence] of [
    ['save_model', { id: 'sketch', priceCredits: 1e7 }, 'This must be at most 1,000,000.'],
    ['save_model', { id: 'sketch', expectedSeconds: 0 }, 'This must be more than 0.'],
    ['save_model', { id: 'sketch', mode: 'fast' }, 'This must be one of "sync", "async".'],
    ['save_model', { id: 'sketch', asOf: 'May' }, 'This must be a date such as 2026-12-31.'],
    ['grant_credits', { ...grant, credits: 0 }, 'The number of credits must be at least 1.'],
    ['grant_credits', { ...grant, credits: 1.5 }, 'The number of credits must be a whole number.'],
    ['get_flow', { flowId: `flow_${'0'.repeat(20)}` }, 'There is no such series.'],
    [
      'save_flow',
      { name: 'A', characters: [{ ...MARA, outfits: [{ name: 'Everyday' }] }] },
      `"everyday" is the character's own look, so an outfit needs another name.`,
    ],
  ])
    expect.soft(explain(await refusalMessage(operation, input))).toBe(sentence);
  const underField = await refusalMessage('grant_credits', { ...grant, credits: 0 });
  expect(problemWith(underField, 'credits')).toBe('This must be at least 1.');
});

test('an outfit cannot be renamed into the built-in spacesuit, which can still be described', async () => {
  const {
    flowId,
    characters: [
      {
        id,
        outfits: [gala],
      },
    ],
  } = await person.call('save_flow', {
    name: 'Orbit',
    characters: [{ ...MARA, outfits: [{ name: 'Gala' }] }],
  });
  const saving = (outfit) => ({ flowId, characters: [{ id, outfits: [outfit] }] });
  const refusal = await refusalMessage('save_flow', saving({ id: gala.id, name: 'Spacesuit' }));
  expect(explain(refusal)).toContain('has a spacesuit already');
  for (const description of ['Orange', 'White'])
    await person.call('save_flow', saving({ name: 'spacesuit', description }));
});

test('series and tiers of one name are told apart, the same way in every list', async () => {
  const agent = await app.admin.newWorkspace();
  const ids = [
    await agent.newSeries(),
    await agent.newSeries(),
    await agent.newSeries({ name: 'Other' }),
  ];
  const names = [...ids.slice(0, 2).map((id) => `Test series #${id.slice(-4)}`), 'Other'];
  const { flows } = await agent.call('list_flows');
  expect(
    distinctSeries(flows)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names.toSorted());
  const groups = flows.map(({ flowId, name }) => ({ id: flowId, label: name, detail: 'Studio' }));
  expect(
    nameGroups('series', groups)
      .map(({ label }) => label)
      .sort(),
  ).toEqual(names.toSorted());

  await person.call('save_model', { id: 'sketch-high', copyOf: 'sketch' });
  const { models } = await agent.call('list_models');
  expect(models.map(({ label }) => label)).toEqual(['Sketch (sketch)', 'Sketch (sketch-high)']);
});

test('an approval of too little does not say that the purchase now fits', async () => {
  const agent = await app.admin.newWorkspace(0);
  const { approvalId } = await agent.call('request_budget', { credits: 2, reason: 'A frame' });
  await person.call('decide_budget_request', { approvalId, decision: 'approve', credits: 1 });
  expect(afterApproval(await person.call('get_budget_request', { approvalId }))).toBe(
    'That is 1 credit less than was asked for. A purchase of more than 1 credit is still refused.',
  );
});

test('a link leads to its workspace only for those who can open it', async () => {
  const agent = await app.admin.newWorkspace();
  const { workspaceId } = agent;
  const { jobId } = await agent.call('generate_image', { prompt: 'A fox' });
  const member = await app.addMember(workspaceId, 'viewer');
  const stranger = await app.addMember((await app.admin.newWorkspace()).workspaceId, 'owner');
  const { linkedWorkspace } = app.host.auth;
  for (const target of [{ workspaceId }, { jobId }, { flowId: await agent.newSeries() }]) {
    expect(await linkedWorkspace(member.userId, target)).toBe(workspaceId);
    expect(await linkedWorkspace(stranger.userId, target)).toBeNull();
  }
  expect(await linkedWorkspace(member.userId, { flowId: 'flow_\0' })).toBeNull();
});
