import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { takeCursor } from '@/lib/mcp/large-results/continuation';
import { fitOutput, MAX_RESULT_BYTES } from '@/lib/mcp/large-results/fit-result';
import { READ_ONLY } from '@/lib/platform/define-operation';
import { joinPages } from './pages';

const anything = z.looseObject({});
const reading = { name: 'get_episode', mcp: READ_ONLY, input: anything };
const saving = { name: 'save_episode', input: anything };

const size = (value) => Buffer.byteLength(JSON.stringify(value));
const positionAt = (cursor) => takeCursor(reading, { cursor }).position;

function pagesOf(output) {
  const pages = [fitOutput(reading, {}, output)];
  while (pages.at(-1).nextCursor)
    pages.push(fitOutput(reading, {}, output, positionAt(pages.at(-1).nextCursor)));
  return pages;
}

function episodeOf(scenes: number[][]) {
  return {
    episodeId: 'ep_1',
    scenes: scenes.map((lengths, scene) => ({
      id: `scene_${scene}`,
      heading: `Scene ${scene}`,
      shots: lengths.map((length, shot) => ({
        id: `shot_${scene}_${shot}`,
        action: `${scene}.${shot} ${'雨'.repeat(length)}`,
        cast: [{ name: 'Mara' }],
      })),
    })),
  };
}

test('the pages of any result fit, and join up to exactly that result', () => {
  const lengths = fc.array(fc.oneof(fc.nat(200), fc.nat(8000)), { maxLength: 12 });
  fc.assert(
    fc.property(fc.array(lengths, { maxLength: 6 }), fc.nat(300), (scenes, warningCount) => {
      const warnings = Array.from({ length: warningCount }, () => 'The same warning. '.repeat(20));
      const output = { ...episodeOf(scenes), warnings: warningCount > 40 ? warnings : [] };
      const pages = pagesOf(output);
      for (const page of pages) expect(size(page)).toBeLessThanOrEqual(MAX_RESULT_BYTES);
      expect(joinPages(pages)).toEqual(output);
    }),
    { seed: 8, numRuns: 40 },
  );
});

test('a scene that fits one page is never divided', () => {
  const pages = pagesOf(episodeOf(Array(5).fill([4000, 4000, 4000])));
  expect(pages.map(({ scenes }) => scenes.map(({ shots }) => shots.length))).toEqual(
    Array(5).fill([3]),
  );
});

test('a text that is larger than a page comes whole', () => {
  const output = episodeOf([[10, 32_000, 10]]);
  expect(joinPages(pagesOf(output))).toEqual(output);
});

test('a cursor follows its entry when others come before it, and says so when that has gone', () => {
  const output = episodeOf(Array(4).fill([8000]));
  const position = positionAt(fitOutput(reading, {}, output).nextCursor);
  const idsAfter = (scenes) => fitOutput(reading, {}, { scenes }, position).scenes.map((s) => s.id);
  expect(idsAfter([{ id: 'new', shots: [] }, ...output.scenes])).toEqual(['scene_2', 'scene_3']);
  expect(() => idsAfter(output.scenes.toSpliced(2, 1))).toThrow(/has gone/);
});

test('a save shows what it changed, moved and added in a scene of 5,000 shots', () => {
  const output = episodeOf([Array(5000).fill(10), [10]]);
  const { action } = output.scenes[0].shots[4999];
  const input = {
    seriesId: 'flow_1',
    scenes: [{ id: 'scene_0', shots: [{ id: 'shot_0_4000', action: 'Runs.' }, { action }] }],
    move: [{ id: 'shot_0_7' }],
  };
  const { scenes, rest } = fitOutput(saving, input, output);
  expect(scenes).toMatchObject([
    { heading: 'Scene 0', shots: [{ id: 'shot_0_7' }, { id: 'shot_0_4000' }, { action }] },
  ]);
  expect(rest).toContain('1 of 2 scenes, 3 of 5001 shots');
  expect(rest).toContain('get_episode with {"seriesId":"flow_1","episodeId":"ep_1"}');
});

test("a save that names one character's outfit shows that character alone", () => {
  const characters = Array.from({ length: 500 }, (_, index) => ({
    id: `char_${index}`,
    name: `Extra ${index}`,
    outfits: [{ id: `outfit_${index}`, name: 'spacesuit', description: 'White. '.repeat(30) }],
  }));
  for (const named of [{ name: 'extra 499' }, { id: 'char_499' }]) {
    const input = { characters: [{ ...named, outfits: [{ name: 'Spacesuit' }] }] };
    const page = fitOutput({ ...saving, name: 'save_flow' }, input, { characters });
    expect(page.characters).toEqual([characters[499]]);
  }
});

test('the cursor of a save with changedOnly reads that version from its start', () => {
  const episode = { ...episodeOf(Array(1500).fill([1])), version: 7 };
  const outline = episode.scenes.map(({ id, heading }) => ({ id, heading, shotCount: 1 }));
  const input = { changedOnly: true, shots: [{ id: 'shot_9_0' }] };
  const saved = fitOutput(saving, input, { ...episode, scenes: [episode.scenes[9]], outline });
  const position = positionAt(saved.nextCursor);
  expect(position.pinned).toEqual({ version: 7 });
  expect(fitOutput(reading, {}, episode, position).scenes[0].id).toBe('scene_0');
});
