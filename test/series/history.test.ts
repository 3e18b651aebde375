import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch } from '@/lib/rules/patches/apply-patch';
import { blankNode, FLOW_SHAPE } from '@/lib/rules/patches/document-shape';
import { changesBetween } from '@/lib/series/history';
import { validateFlow } from '@/lib/series/validate-flow';
import { groupChangeSets } from '@/lib/series/versions/change-sets';
import { readEdits, versionsBearingOn } from '@/lib/series/versions/edits';
import { undoEdits } from '@/lib/series/versions/undo-edits';

const RUNS = { seed: 20261225, numRuns: 250 };

const apply = (current, save, base = current) => applyPatch(FLOW_SHAPE, { current, base }, save);

const START = apply(blankNode(FLOW_SHAPE), {
  name: 'Series',
  characters: ['Ana', 'Ben', 'Cy', 'Dee'].map((name) => ({ name, outfits: [{ name: 'Gala' }] })),
}).document;

const edits = fc.record({
  kind: fc.constantFrom(...'style describe dress add rename remove undress move'.split(' ')),
  index: fc.nat(5),
  other: fc.nat(5),
});

/** Few names, so that they clash. `text` is written once only, so that it can be traced. */
function saveFor({ characters }, { kind, index, other }, text) {
  const [one, two] = [index, other].map((at) => characters[at % characters.length]);
  const name = ['Ana', 'Ben', 'Eve'][other % 3];
  if (kind === 'style' || !one) return { visualStyle: text };
  return {
    describe: { characters: [{ id: one.id, visualDescription: text }] },
    dress: { characters: [{ id: one.id, outfits: [{ name: 'Gala', description: text }] }] },
    add: { characters: [{ name, visualDescription: text }] },
    rename: { characters: [{ id: one.id, name }] },
    remove: { remove: [one.id] },
    undress: { remove: one.outfits.map(({ id }) => id) },
    move: { move: [{ id: one.id, afterId: two === one ? undefined : two.id }] },
  }[kind];
}

const textsIn = (value): string[] => JSON.stringify(value).match(/text \d+/g) ?? [];

/** A series and its stored changes. Version 0 is START. */
function newSeries() {
  const documents = [START];
  const stored = [];
  const series = {
    documents,
    stored,
    now: () => documents.at(-1),
    write(document) {
      const changes = changesBetween(FLOW_SHAPE, series.now(), document);
      stored.unshift({ version: documents.length, changes });
      return documents.push(document) - 1;
    },
    /** The new version, or nothing for a refusal. */
    save(save, base = series.now()) {
      const { document, conflicts } = apply(series.now(), save, base);
      const names = new Set(document.characters.map(({ name }) => name));
      if (conflicts.length > 0 || names.size < document.characters.length) return undefined;
      return series.write(document);
    },
    undo(versions) {
      const found = readEdits(FLOW_SHAPE, series.now(), stored, new Set(versions));
      return undoEdits(FLOW_SHAPE, series.now(), [...found.values()]);
    },
  };
  return series;
}

test('with nothing done since, an undo is exact, and so is undoing that', () => {
  fc.assert(
    fc.property(fc.array(edits, { maxLength: 10 }), (steps) => {
      const series = newSeries();
      steps.forEach((step, at) => series.save(saveFor(series.now(), step, `text ${at}`)));
      const edited = series.now();
      const undone = series.undo(series.documents.keys());
      expect(undone).toEqual({ document: START, left: [] });
      expect(series.undo([series.write(undone.document)])).toEqual({ document: edited, left: [] });
    }),
    RUNS,
  );
});

test('a version reads the same without the later ones that have no bearing on it', () => {
  let leftOut = 0;
  fc.assert(
    fc.property(fc.array(edits, { minLength: 8, maxLength: 20 }), (steps) => {
      const { stored, now, save } = newSeries();
      steps.forEach((step, at) => save(saveFor(now(), step, `text ${at}`)));
      const headers = stored.map(({ version, changes }) => {
        const cells = Object.keys(changes);
        return { version, cells: cells.length > 0 && cells.length <= 4 ? cells : null };
      });
      for (const header of headers) {
        const needed = versionsBearingOn([header], headers);
        const some = stored.filter(({ version }) => needed.includes(version));
        const read = (versions) =>
          readEdits(FLOW_SHAPE, now(), versions, new Set([header.version]));
        expect(read(some)).toEqual(read(stored));
        leftOut += stored.length - header.version + 1 - some.length;
      }
    }),
    RUNS,
  );
  expect(leftOut).toBeGreaterThan(100);
});

test('no acknowledged edit is lost, in any order of saves, restores and undos', () => {
  const actions = fc.record({
    act: fc.constantFrom('save', 'save', 'save', 'save', 'save', 'undo', 'undo', 'restore'),
    author: fc.nat(2),
    /** How many versions behind the author's copy is. */
    lag: fc.nat(3),
    edit: edits,
  });
  const seen = { refused: 0, left: 0, name_taken: 0 };
  fc.assert(
    fc.property(fc.array(actions, { minLength: 8, maxLength: 30 }), (steps) => {
      const series = newSeries();
      const sets = [[], [], []];
      const writtenIn = new Map();
      steps.forEach(({ act, author, lag, edit }, at) => {
        const before = series.now();
        const base = series.documents.at(-1 - lag) ?? START;
        const lost = () => textsIn(before).filter((text) => !textsIn(series.now()).includes(text));
        if (act === 'restore') {
          expect(series.undo([series.write(base)]).document).toEqual(before);
        } else if (act === 'undo') {
          const versions = sets[author].splice(0);
          const { document, left } = series.undo(versions);
          validateFlow(document);
          series.write(document);
          // Only the set's own words go, and those that stay are accounted for.
          for (const text of lost()) expect(versions).toContain(writtenIn.get(text));
          if (textsIn(document).some((text) => versions.includes(writtenIn.get(text))))
            expect(left).not.toEqual([]);
          seen.left += left.length;
          seen.name_taken += left.filter(({ reason }) => reason === 'name_taken').length;
        } else {
          const save = saveFor(base, edit, `text ${at}`);
          const version = series.save(save, base);
          if (version === undefined) return void seen.refused++;
          sets[author].push(version);
          writtenIn.set(`text ${at}`, version);
          // It holds what was sent, and replaces only what its author had seen.
          expect(textsIn(series.now())).toEqual(expect.arrayContaining(textsIn(save)));
          expect(textsIn(base)).toEqual(expect.arrayContaining(lost()));
        }
      });
    }),
    RUNS,
  );
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5);
});

test('a move goes back, unless someone has moved that entry again', () => {
  const [ana, ben, , dee] = START.characters.map(({ id }) => id);
  const names = ({ document }) => document.characters.map(({ name }) => name).join(' ');
  const series = newSeries();
  const moved = series.save({ move: [{ id: dee }] });
  series.save({ characters: [{ name: 'Eve' }], remove: [ana] });
  expect(names(series.undo([moved]))).toBe('Ben Cy Dee Eve');
  series.save({ move: [{ id: dee, afterId: ben }] });
  expect(names(series.undo([moved]))).toBe('Ben Dee Cy Eve');
  expect(series.undo([moved]).left).toMatchObject([{ reason: 'changed' }]);
});

test('versions are grouped by conversation, by an agent’s pauses and by the field typed in', () => {
  const person = (cell, more = {}) => ({ cells: cell && [cell], ...more });
  const agent = (conversationId, conversationGiven, more = {}) => ({
    keyId: 'key',
    conversationId,
    conversationGiven,
    ...more,
  });
  const headers = [
    agent('a', false),
    agent('b', false),
    agent('c', false),
    person('.name'),
    agent('d', false),
    person('.name'),
    agent('c', true, { minute: 60 }),
    agent('e', false, { minute: 60 }),
    person('.name', { minute: 60 }),
    person('.visualStyle', { minute: 60 }),
    person(null, { minute: 60, undoneVersion: 3 }),
    agent('c', true, { minute: 60 }),
  ].map(({ minute = 0, ...header }, index) => ({
    version: index + 1,
    userId: 'user',
    keyId: null,
    restoredVersion: null,
    undoneVersion: null,
    createdAt: new Date(minute * 60_000),
    ...header,
  }));
  const sets = groupChangeSets(headers);
  expect(sets.map(({ versions }) => versions.map(({ version }) => version).join('+'))).toEqual(
    '12 11 10 9 8 3+7 4+6 2+5 1'.split(' '),
  );
  expect(sets[5].undoneIn).toBe(11);
  const redo = { ...headers[10], version: 13, undoneVersion: 11 };
  expect(groupChangeSets([...headers, redo]).flatMap(({ undoneIn }) => undoneIn ?? [])).toEqual([
    13,
  ]);
});
