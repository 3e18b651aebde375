import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { addNamed } from '@/lib/client/designs';
import { addShot, changeShot, joinShots, remove } from '@/lib/client/episodes/shot-edits';
import { MAX_DESCRIPTION_LENGTH } from '@/lib/rules/limits';
import { startStudio } from '../support/studio';
import { openTab } from './tab';

let app, agent, ids, tab, a, b, c;

beforeAll(async () => {
  app = await startStudio({}, { dispatch: false });
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());
beforeEach(async () => {
  const seriesId = await agent.newSeries();
  const shots = [...'abc'].map((action) => ({ action }));
  const { episodeId } = await agent.call('save_episode', { seriesId, scenes: [{ shots }] });
  ids = { seriesId, episodeId };
  tab = await openTab(app, agent.key, ids);
  [a, b, c] = tab.shots().map(({ id }) => id);
});

const read = () => agent.call('get_episode', ids);
const actionsOf = ({ scenes }) => scenes.flatMap(({ shots }) => shots.map(({ action }) => action));
const saved = async () => actionsOf(await read());
const shown = () => actionsOf(tab.shown());
const elsewhere = (patch) => agent.call('save_episode', { ...ids, ...patch });
const troubles = () => tab.editor.queue.all().map(({ typed, trouble }) => [typed.text, trouble.is]);

describe('the queue', () => {
  it('saves a run of keys as one version', async () => {
    for (const text of ['a ', 'a l', 'a lamp']) tab.type(a, text);
    expect(await tab.save()).toBe(true);
    expect(await read()).toMatchObject({ version: 2 });
    expect(await saved()).toEqual(['a lamp', 'b', 'c']);
  });

  it('shows a new shot, its typing and an undo with no connection, and saves them after a reload', async () => {
    tab.network = 'down';
    const [id] = tab.change(addShot(tab.shown().scenes[0].id, a)).step.about;
    tab.type(id, 'new');
    tab.change(remove(b));
    tab.change(joinShots(a, id));
    tab.undo();
    expect(shown()).toEqual(['a', 'new', 'c']);
    await tab.reload();
    expect(shown()).toEqual(['a', 'new', 'c']);
    expect(await tab.save()).toBe(true);
    expect(await saved()).toEqual(['a', 'new', 'c']);
    expect(tab.shots()[1].id).toBe(id);
  });

  it('does nothing twice when answers are lost, and then sends the newer text', async () => {
    tab.network = 'losing answers';
    tab.change(addShot(tab.shown().scenes[0].id));
    tab.type(a, 'one');
    await tab.editor.saveAll();
    await tab.reload();
    tab.network = 'losing answers';
    tab.type(a, 'one two');
    expect(await tab.editor.saveAll()).toBe(false);
    expect(await tab.save()).toBe(true);
    expect(await saved()).toEqual(['one two', 'b', 'c', '']);

    tab.network = 'losing answers';
    const { answer } = tab.undo();
    await tab.editor.saveAll();
    await tab.save();
    expect(await answer).toMatchObject({ changed: true });
    expect(await saved()).toEqual(['one', 'b', 'c', '']);
  });

  it('sends an edit of the series before the edit of an episode that needs it', async () => {
    tab.network = 'down';
    tab.editor.changeSeries(ids.seriesId, addNamed('character', 'Pim'), {});
    tab.change(changeShot(a, () => ({ cast: [{ name: 'Pim' }] })));
    await tab.editor.saveAll();
    await tab.save();
    expect((await read()).scenes[0].shots[0].cast).toMatchObject([{ name: 'Pim' }]);
  });

  it('covers nothing that someone else wrote meanwhile, also behind its own edits', async () => {
    tab.network = 'down';
    tab.type(a, 'mine');
    tab.type(b, 'mine too');
    tab.change(remove(c));
    await tab.editor.saveAll();
    await elsewhere({ shots: [b, c].map((id) => ({ id, action: 'theirs' })) });
    expect(await tab.save()).toBe(false);
    expect(await saved()).toEqual(['mine', 'theirs', 'theirs']);
    expect(troubles()).toEqual([['mine too', 'conflict']]);
    expect(tab.refusals).toMatchObject([{ body: { code: 'version_conflict' } }]);

    tab.type(b, 'mine, longer');
    expect(await tab.save()).toBe(false);
    const field = { ...tab.document, partId: b, name: 'action' };
    tab.editor.typing.replace(field, 'mine, longer', tab.shown(), tab.document);
    expect(await tab.save()).toBe(true);
    expect(await saved()).toEqual(['mine', 'mine, longer', 'theirs']);
  });

  it('covers no text that arrived while its own waiting text hid it', async () => {
    tab.network = 'down';
    tab.type(a, 'mine');
    await tab.editor.saveAll();
    await elsewhere({ shots: [{ id: a, action: 'theirs' }] });
    await tab.reload();
    tab.type(a, 'mine!');
    await tab.save();
    expect([troubles(), (await saved())[0]]).toEqual([[['mine!', 'conflict']], 'theirs']);
  });

  it('keeps refused text without holding up other edits, until it changes', async () => {
    const long = 'x'.repeat(MAX_DESCRIPTION_LENGTH + 1);
    tab.type(a, long);
    tab.change(remove(c));
    expect(await tab.save()).toBe(false);
    expect([troubles(), await saved()]).toEqual([[[long, 'refused']], ['a', 'b']]);
    tab.type(a, 'short');
    expect(await tab.save()).toBe(true);
    expect(await saved()).toEqual(['short', 'b']);
  });

  it('keeps what was typed into a shot that someone has deleted', async () => {
    await elsewhere({ remove: [a] });
    tab.type(a, 'words');
    await tab.save();
    expect(troubles()).toEqual([['words', 'conflict']]);
  });
});

describe('the undo history', () => {
  it('takes back typing, an import and a deletion in turn, and redoes them', async () => {
    const states = [await saved()];
    const settle = async () => (await tab.save(), saved());
    tab.change(remove(c));
    states.push(await settle());
    const requestId = randomUUID();
    const text = 'INT. LAB - DAY\n\nSparks fly.\n\nODILE\nAgain.\n';
    const target = { flowId: ids.seriesId, episodeId: ids.episodeId, resolve: 'file' };
    await agent.call('import_file', { ...target, fileName: 'a.fountain', text, requestId });
    tab.editor.record(tab.document, requestId, 'Imported a file');
    await tab.reload();
    states.push(await settle());
    for (const words of ['Sparks', 'Sparks die.']) {
      tab.type(tab.shots()[0].id, words);
      await tab.save();
    }
    states.push(await settle());

    for (const state of states.toReversed().slice(1)) {
      tab.undo();
      expect(await settle()).toEqual(state);
    }
    expect(tab.undo()).toBeUndefined();
    const { characters } = await agent.call('get_flow', { flowId: ids.seriesId });
    expect(characters).toMatchObject([{ name: 'Mara' }]);
    for (const state of states.slice(1)) {
      tab.redo();
      expect(await settle()).toEqual(state);
    }
  });

  it('has nothing to redo after a new step, and no step for a refused edit', async () => {
    tab.change(remove(a));
    tab.undo();
    tab.change(changeShot(b, () => ({ props: ['Nothing of that name'] })));
    await tab.save();
    expect([tab.redo(), tab.undo(), tab.refusals.length]).toEqual([undefined, undefined, 1]);
  });

  it('leaves what someone else has changed since, and says so', async () => {
    tab.type(a, 'mine');
    await tab.save();
    await elsewhere({ shots: [{ id: a, action: 'theirs' }] });
    const left = [{ field: 'action', reason: 'changed' }];
    expect(await tab.undo().answer).toMatchObject({ changed: false, left });
    expect([shown()[0], tab.redo()]).toEqual(['theirs', undefined]);
  });

  it('does not type over what an undo was shown to take back, but left', async () => {
    tab.type(a, 'mine');
    await tab.save();
    await elsewhere({ shots: [{ id: a, action: 'theirs' }] });
    await tab.reload();
    tab.network = 'down';
    tab.undo();
    tab.type(a, `${shown()[0]} lamp`);
    await tab.save();
    expect([(await saved())[0], troubles()]).toEqual(['theirs', [['a lamp', 'conflict']]]);
  });

  it('never takes back someone else’s version for a save of its own that changed nothing', async () => {
    await elsewhere({ shots: [{ id: a, action: 'same' }] });
    tab.type(a, 'same');
    await tab.save();
    expect(await tab.undo().answer).toMatchObject({ changed: false });
    expect((await saved())[0]).toBe('same');
  });
});
