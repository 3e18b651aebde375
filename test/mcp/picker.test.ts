import { expect, onTestFinished, test, vi } from 'vitest';
import { app } from '@/lib/mcp/picker/host';
import { Picker } from '@/lib/mcp/picker/picker';
import { AppError } from '@/lib/rules/errors';

const subject = { kind: 'character', id: 'char_1', name: 'Mara' };
const ANSWERS = {
  list_candidates: { candidates: [{ subject, model: 'sketch' }], jobs: [] },
  list_models: { models: [{ id: 'sketch', priceCredits: 1 }] },
  get_balance: { available: 9, budgets: [] },
};

const answer = (structuredContent) => ({ content: [], structuredContent });
const refusal = (code) => ({ ...answer({ error: new AppError(code, 'No.').body }), isError: true });

/** Each purchase gets the next of `refusals`, or else loses its answer. */
async function open(input, result, refusals = []) {
  const spy = vi.spyOn(app, 'callServerTool').mockImplementation(async ({ name }) => {
    if (name in ANSWERS) return answer(ANSWERS[name]);
    const code = refusals.shift();
    if (code) return refusal(code);
    throw new Error('The connection broke.');
  });
  onTestFinished(() => spy.mockRestore());
  const picker = new Picker(() => {});
  picker.hearInput({ seriesId: 'flow_1', ...input });
  await picker.open(result);
  const sent = (tool) =>
    spy.mock.calls.flatMap(([call]) => (call.name === tool ? call.arguments : []));
  return { picker, sent };
}

test.each([
  ['rate_limited', 1],
  ['forbidden', 1],
  ['insufficient_credits', 2],
])('a lost answer, %s and a third click make %i order(s)', async (code, orders) => {
  const { picker, sent } = await open({}, answer(ANSWERS.list_candidates), [undefined, code]);
  for (let click = 0; click < 3; click++) await picker.drawAnother(picker.galleries[0], '');
  const requestIds = sent('create_candidates').map(({ requestId }) => requestId);
  expect([requestIds.length, new Set(requestIds).size]).toEqual([3, orders]);
});

test.each([
  ['page.e30', undefined],
  ['42', '42'],
])('opened with the cursor %s, it reads from %s', async (cursor, start) => {
  const { sent } = await open({ cursor }, answer(ANSWERS.list_candidates));
  // A read of one candidate only asks for the next drawing's price.
  const pages = sent('list_candidates').filter(({ limit }) => limit > 1);
  expect(pages.map((input) => input.cursor)).toEqual([start]);
});

test('after a 402, it shows only the outfit that the prompt was for', async () => {
  const { sent } = await open({ subject, prompt: 'In a cardigan.' }, refusal('budget_exceeded'));
  expect(sent('list_candidates')[0].subject).toEqual({ ...subject, outfit: 'everyday' });
});
