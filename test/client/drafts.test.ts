import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ConnectionError, type InputOf } from '@/lib/client/call';
import { Drafts, TYPING_PAUSE_MS } from '@/lib/client/drafts';
import { fieldKey, type TextField } from '@/lib/client/text-field';
import type { Flow } from '@/lib/flows/flow.contract';
import { flowWith, refusal } from './fixtures';

const field: TextField = { flowId: 'flow_a', name: 'visualStyle' };
const key = fieldKey(field);
const conflict = refusal('version_conflict', {
  conflicts: [{ path: 'visualStyle', current: 'Oil' }],
  currentVersion: 5,
});

const saveFlow = vi.fn<(input: InputOf<'save_flow'>) => Promise<Flow>>();
const sent = (): InputOf<'save_flow'>[] => saveFlow.mock.calls.map(([input]) => input);
let drafts: Drafts;

beforeEach(() => {
  vi.useFakeTimers();
  saveFlow
    .mockReset()
    .mockImplementation(async ({ visualStyle, baseVersion = 0 }) =>
      flowWith({ visualStyle, version: baseVersion + 1 }),
    );
  drafts = new Drafts(saveFlow);
});
afterEach(() => vi.useRealTimers());

describe('a draft', () => {
  it('is saved once after a pause, against the version that the typing began on', async () => {
    drafts.edit(field, 'In', 1);
    drafts.edit(field, 'Ink', 2);
    await vi.advanceTimersByTimeAsync(TYPING_PAUSE_MS);
    expect(sent()).toMatchObject([{ flowId: 'flow_a', visualStyle: 'Ink', baseVersion: 1 }]);
    expect(drafts.get(key)?.state.is).toBe('saved');
  });

  it('builds on its own save when typing went on meanwhile', async () => {
    drafts.edit(field, 'Ink', 1);
    const saving = drafts.saveAll();
    drafts.edit(field, 'Ink wash', 1);
    expect(await saving).toBe(true);
    expect(sent()).toMatchObject([{ baseVersion: 1 }, { visualStyle: 'Ink wash', baseVersion: 2 }]);
  });

  it('repeats an unanswered save unchanged before it sends newer text', async () => {
    saveFlow.mockRejectedValueOnce(new ConnectionError());
    drafts.edit(field, 'Ink', 1);
    expect(await drafts.saveAll()).toBe(false);
    drafts.edit(field, 'Ink wash', 1);
    await vi.runAllTimersAsync();
    const [first, repeat, newer] = sent();
    expect(repeat).toEqual(first);
    expect(newer).toMatchObject({ visualStyle: 'Ink wash', baseVersion: 2 });
    expect(newer?.requestId).not.toBe(first?.requestId);
  });

  it('does not skip over text that someone wrote after its save', async () => {
    saveFlow.mockResolvedValueOnce(flowWith({ visualStyle: 'Oil', version: 7 }));
    drafts.edit(field, 'Ink', 1);
    const saving = drafts.saveAll();
    drafts.edit(field, 'Ink wash', 1);
    await saving;
    expect(sent()[1]).toMatchObject({ baseVersion: 1 });
  });

  it('waits in a conflict until the person chooses', async () => {
    saveFlow.mockRejectedValueOnce(conflict);
    drafts.edit(field, 'Ink', 1);
    await drafts.saveAll();
    drafts.edit(field, 'Ink wash', 5);
    await vi.runAllTimersAsync();
    expect(drafts.get(key)).toMatchObject({ text: 'Ink wash', state: { theirs: 'Oil' } });
    expect(sent()).toHaveLength(1);

    drafts.overwrite(key);
    expect(await drafts.saveAll()).toBe(true);
    expect(sent()[1]).toMatchObject({ visualStyle: 'Ink wash', baseVersion: 5 });
  });

  it('is not sent again after a refusal until it changes', async () => {
    saveFlow.mockRejectedValueOnce(
      refusal('invalid_input', { fields: [{ path: 'visualStyle', message: 'is too long' }] }),
    );
    drafts.edit(field, 'Ink', 1);
    await vi.runAllTimersAsync();
    expect(await drafts.saveAll()).toBe(false);
    expect(drafts.get(key)?.state).toEqual({ is: 'refused', reason: 'This is too long.' });
    drafts.edit(field, 'In', 1);
    expect(await drafts.saveAll()).toBe(true);
    expect(sent()).toHaveLength(2);
  });

  it('goes on after a reload with the same requestId', async () => {
    saveFlow.mockRejectedValueOnce(refusal('unauthenticated'));
    drafts.edit(field, 'Ink', 1);
    await drafts.saveAll();
    drafts.pause();
    new Drafts(saveFlow).restore(JSON.parse(JSON.stringify(drafts.all())));
    await vi.runAllTimersAsync();
    expect(sent()).toEqual([sent()[0], sent()[0]]);
  });
});
