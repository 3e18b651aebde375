import { expect, test } from 'vitest';
import { stageScene } from '@/lib/imports/episodes/stage-scene';
import { mentionFinder, shortNames } from '@/lib/rules/presence/mentions';
import { rosterOf } from '@/lib/rules/presence/roster';
import { read, scenesOf } from './scripts';

const NAMES = ['Mara', 'Young Mara', 'Will', 'Guard', '阿岚'];
const resolver = {
  roster: rosterOf(NAMES.map((name) => ({ name }))),
  propsIn: mentionFinder([['Key', 'Key']]),
};

test("a part of a name counts if it is nobody else's, and is no title or description", () => {
  const parts = shortNames([
    'Old Basalt',
    'Mara Voss',
    'Dr. Pim Voss',
    'Art Girl',
    "Wren's Mother",
  ]);
  expect(Object.fromEntries(parts)).toEqual({
    BASALT: 'Old Basalt',
    MARA: 'Mara Voss',
    PIM: 'Dr. Pim Voss',
  });
});

test.each([
  [
    ["Mara's coat will dry. The guard is away.", 'A key.'],
    ['Wide', 'Insert Key'],
  ],
  [
    ['YOUNG MARA runs.', 'She falls.', '灯下阿岚回头。'],
    ['Wide Young Mara', 'Full Young Mara', 'Medium 阿岚'],
  ],
  [
    ['The guard wakes.', 'GUARD\nWho?', 'GUARD\nWho?'],
    ['Wide Guard', 'Medium close-up Guard', 'Close-up Guard'],
  ],
  [
    ['MARA\nRun.', 'WILL\nNo.', 'They run.'],
    ['Wide Mara Will', 'Medium close-up, over the shoulder Will Mara', 'Wide Will Mara'],
  ],
  [
    ['Fog.', 'MARA (V.O.)\nIt was May.', 'LOW ANGLE, CLOSE ON WILL', 'Shivering.'],
    ['Wide', 'Close-up, low angle Will'],
  ],
])('%j is staged as %j', async (paragraphs, expected) => {
  const [scene] = scenesOf(await read(['EXT. PIER', ...paragraphs].join('\n\n')));
  const staged = stageScene(scene, resolver);
  expect(staged.map(({ camera, cast, props }) => [camera, ...cast, ...props].join(' '))).toEqual(
    expected,
  );
});
