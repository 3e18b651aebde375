import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ConnectionError } from '@/lib/client/call';
import { withChangedScenes } from '@/lib/client/episodes/cache-episode';
import { EpisodeEdits } from '@/lib/client/episodes/episode-edits';
import { previewPatch } from '@/lib/client/episodes/preview-patch';
import { changeShot, remove } from '@/lib/client/episodes/shot-edits';
import type { Episode } from '@/lib/flows/episodes/episode.contract';
import { episodeWith, sceneWith, shotWith } from './episode-fixtures';
import { refusal } from './fixtures';

describe('the changes to a board', () => {
  let episode: Episode;
  let edits: EpisodeEdits;
  const save = vi.fn();
  const sent = () => save.mock.calls.map(([input]) => input);
  const addProp = (name: string) => changeShot('a', ({ props }) => ({ props: [...props, name] }));

  beforeEach(() => {
    vi.useFakeTimers();
    episode = episodeWith([sceneWith('one', ['a', 'b'])]);
    save.mockReset().mockImplementation(async (patch) => {
      episode = { ...previewPatch(episode, patch), version: episode.version + 1 };
      return { episode, version: episode.version };
    });
    edits = new EpisodeEdits({ read: async () => episode, save });
  });
  afterEach(() => vi.useRealTimers());

  it('are each worked out from what the one before has saved', async () => {
    void edits.apply(episode, addProp('Lantern'));
    void edits.apply(episode, addProp('Rope'));
    expect(edits.all()).toHaveLength(2);
    await edits.settled();
    expect(sent()).toMatchObject([
      { baseVersion: 1, shots: [{ props: ['Lantern'] }] },
      { baseVersion: 2, shots: [{ props: ['Lantern', 'Rope'] }] },
    ]);
    expect(edits.all()).toEqual([]);
  });

  it('are repeated under one requestId when no answer comes', async () => {
    save.mockRejectedValueOnce(new ConnectionError());
    const done = edits.apply(episode, remove('a'));
    await vi.runAllTimersAsync();
    expect(await done).toMatchObject({ version: 2 });
    expect(sent()).toEqual([expect.objectContaining({ requestId: expect.any(String) }), sent()[0]]);
  });

  it('go on after one is refused, and skip one whose shot has gone', async () => {
    save.mockRejectedValueOnce(refusal('version_conflict'));
    const outcomes = await Promise.allSettled(
      [addProp('Rope'), remove('a'), addProp('Lantern')].map((edit) => edits.apply(episode, edit)),
    );
    expect(outcomes).toMatchObject([
      { status: 'rejected' },
      { value: { version: 2 } },
      { value: undefined },
    ]);
    expect(save).toHaveBeenCalledTimes(2);
    expect(edits.all()).toEqual([]);
  });
});

describe('an answer with some scenes', () => {
  const noteOn = (sceneId: string, name: string) => ({
    code: 'outfit_changes' as const,
    sceneId,
    shotId: '',
    name,
    message: '',
  });
  const outlineOf = (...ids: string[]) => ids.map((id) => ({ id, heading: '', shotCount: 1 }));
  const [one, two] = [sceneWith('one', ['a']), sceneWith('two', ['b'])];
  const cached = episodeWith([one, two], { notes: [noteOn('one', 'Mara'), noteOn('two', 'Mara')] });
  const changed = sceneWith('two', [shotWith('b', { camera: 'Wide' })]);
  const answer = episodeWith([changed], {
    version: 2,
    outline: outlineOf('one', 'two'),
    notes: [noteOn('two', 'Pim')],
  });

  it('replaces those scenes and their notes', () => {
    expect(withChangedScenes(cached, answer)).toEqual(
      episodeWith([one, changed], {
        version: 2,
        notes: [noteOn('one', 'Mara'), noteOn('two', 'Pim')],
      }),
    );
  });

  it.each([
    ['someone else has saved in between', { version: 3 }],
    ['the version may be someone else’s', { scenes: [] }],
    ['the scenes have another order', { outline: outlineOf('two', 'one') }],
  ])('is not enough when %s', (_, fields) => {
    expect(withChangedScenes(cached, { ...answer, ...fields })).toBeUndefined();
  });
});
