import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch } from '@/lib/rules/patches/apply-patch';
import { blankNode, FLOW_SHAPE, locateEntries } from '@/lib/rules/patches/document-shape';
import { changesBetween, undoChanges } from '@/lib/series/history';

const RUNS = { seed: 20261225, numRuns: 400 };

const apply = (current, save, base = current) => applyPatch(FLOW_SHAPE, { current, base }, save);

const START = apply(blankNode(FLOW_SHAPE), {
  name: 'Series',
  characters: ['Ana', 'Ben', 'Cy'].map((name) => ({
    name,
    visualDescription: name,
    outfits: [{ name: 'Gala' }],
  })),
}).document;

/** Few entries and few values, so that edits often meet. */
const edits = fc.record({
  kind: fc.constantFrom('style', 'describe', 'dress', 'add', 'remove', 'undress', 'move'),
  index: fc.nat(3),
  other: fc.nat(3),
  value: fc.constantFrom('', 'red', 'blue'),
});

function saveFor({ characters }, { kind, index, other, value }) {
  const [one, two] = [characters[index % characters.length], characters[other % characters.length]];
  if (kind === 'style' || !one) return { visualStyle: value };
  return {
    describe: { characters: [{ id: one.id, visualDescription: value }] },
    dress: { characters: [{ name: one.name, outfits: [{ name: 'Gala', description: value }] }] },
    add: { characters: [{ name: `New ${index}`, visualDescription: value }] },
    remove: { remove: [one.id] },
    undress: { remove: one.outfits.map(({ id }) => id) },
    move: { move: [{ id: one.id, afterId: two === one ? undefined : two.id }] },
  }[kind];
}

/** Each value by the names that lead to it, since an added entry gets a new id each time. */
function values({ visualStyle, characters }) {
  return Object.fromEntries([
    ['style', visualStyle],
    ...characters.flatMap(({ name, visualDescription, outfits }) => [
      [name, visualDescription],
      ...outfits.map((outfit) => [`${name}/${outfit.name}`, outfit.description]),
    ]),
  ]);
}

function editsMade(document) {
  const [before, after] = [values(START), values(document)];
  return Object.keys({ ...before, ...after })
    .filter((key) => before[key] !== after[key])
    .map((key) => [key, after[key]]);
}

test('two saves on one version either conflict or both stay, and nothing else changes', () => {
  let [merged, conflicted] = [0, 0];
  fc.assert(
    fc.property(edits, edits, (theirEdit, myEdit) => {
      const theirs = apply(START, saveFor(START, theirEdit)).document;
      const mine = apply(START, saveFor(START, myEdit)).document;
      const { document, conflicts } = apply(theirs, saveFor(START, myEdit), START);
      if (conflicts.length > 0) return void conflicted++;
      merged++;
      // Adding an entry with a blank field makes no claim on that field.
      const claims = [...editsMade(theirs), ...editsMade(mine)];
      const expected = Object.fromEntries([
        ...claims,
        ...claims.filter(([key, value]) => key.startsWith('New') && value),
      ]);
      expect(Object.fromEntries(editsMade(document))).toEqual(expected);
      for (const [key, value] of claims) {
        if (value !== '' || !key.startsWith('New')) expect(values(document)[key]).toBe(value);
      }
    }),
    RUNS,
  );
  expect(merged).toBeGreaterThan(conflicted);
  expect(conflicted).toBeGreaterThan(5);
});

test('undoing the stored changes brings back every earlier version exactly', () => {
  fc.assert(
    fc.property(fc.array(edits, { maxLength: 12 }), (steps) => {
      const versions = [START];
      for (const step of steps)
        versions.push(apply(versions.at(-1), saveFor(versions.at(-1), step)).document);
      const stored = versions
        .slice(1)
        .map((version, index) =>
          JSON.parse(JSON.stringify(changesBetween(FLOW_SHAPE, versions[index], version))),
        );
      versions.forEach((version, index) => {
        expect(undoChanges(FLOW_SHAPE, versions.at(-1), stored.slice(index).reverse())).toEqual(
          version,
        );
      });
    }),
    { ...RUNS, numRuns: 100 },
  );
});

test('a save that names an entry twice does not clash with itself', () => {
  const characters = ['red', 'blue'].map((visualDescription) => ({
    name: 'Ana',
    visualDescription,
  }));
  const { document, conflicts } = apply(START, { characters });
  expect([values(document).Ana, conflicts]).toEqual(['blue', []]);
  const theirs = apply(START, {
    characters: [{ name: 'Ana', visualDescription: 'green' }],
  }).document;
  expect(apply(theirs, { characters }, START).conflicts).not.toEqual([]);
});

test('a save on the newest version never conflicts, and never changes its input', () => {
  const frozen = JSON.stringify(START);
  fc.assert(
    fc.property(edits, (edit) => {
      const { document, conflicts } = apply(START, saveFor(START, edit));
      expect(conflicts).toEqual([]);
      expect(locateEntries(FLOW_SHAPE, document).size).toBeGreaterThanOrEqual(4);
      expect(JSON.stringify(START)).toBe(frozen);
    }),
    { ...RUNS, numRuns: 100 },
  );
});
