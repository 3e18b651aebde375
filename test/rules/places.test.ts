import { expect, test } from 'vitest';
import { describePlace } from '@/lib/imports/scripts/describe-place';
import { placeInShot } from '@/lib/rules/signs';

test.each([
  [
    'A narrow alley, packed with shoppers. Steam drifts from the drains.',
    'A narrow alley. Steam drifts from the drains.',
  ],
  ['A crowded night market under paper lanterns.', 'Night market under paper lanterns.'],
  ['Copper pots. An old woman stirs the soup. A long table.', 'Copper pots. A long table.'],
  ['Green lockers. Somewhere a phone rings. A truck roars past.', 'Green lockers.'],
  ['Stalls and awnings. Vendors shout, children dart between them.', 'Stalls and awnings.'],
  ['Bare boards. Oskar sweeps the floor.', 'Bare boards.'],
  ['Bare boards. OSKAR mends a net by the stove.', 'Bare boards.'],
  ['Rows of desks. Thirty heads bent over exam papers.', 'Rows of desks.'],
  [
    'A stream runs through the yard. The door opens onto a field.',
    'A stream runs through the yard. The door opens onto a field.',
  ],
  [
    'Shelves crowded with jars. A sign reads "NO CHILDREN".',
    'Shelves crowded with jars. A sign reads "NO CHILDREN".',
  ],
  ['Tall windows. Mara waits. Dust everywhere.', 'Tall windows.'],
  ['Rain sheets across the square. Iron benches. The tram rattles across.', 'Iron benches.'],
  ['No surprises here. A clock reads 6:24 am. A narrow bed.', 'A narrow bed.'],
  ['Rain hammers a narrow alley of stalls, packed with shoppers.', 'A narrow alley of stalls.'],
  ['Half a ring and a finger hits the button.', ''],
  [
    'A row of pots over the stove. A ladder leads up to the loft.',
    'A row of pots over the stove. A ladder leads up to the loft.',
  ],
  ['TITLE CARD: Lisbon, 1974', ''],
  ['Un taller estrecho. La gente se agolpa en la puerta.', 'Un taller estrecho.'],
])('a place from "%s"', (action, description) => {
  expect(describePlace(action, (text) => text.includes('Mara'))).toBe(description);
});

const SHOP = 'A tiled noodle bar, with a neon sign that reads "LUCKY EEL, OPEN LATE". Red stools.';
const PLAIN = 'A tiled noodle bar. Red stools.';

test.each([
  [SHOP, 'Wide, high angle', 'Rain.', SHOP],
  [SHOP, 'Close-up', 'Mara eats.', PLAIN],
  [SHOP, 'Medium', 'Mara signs the bill. No sign of Han.', PLAIN],
  [SHOP, 'Close-up', 'The sign flickers.', SHOP],
  [
    'Mirrors. A banner over the stage: WELCOME DONORS. Gilt chairs.',
    'Medium',
    'Mara waits.',
    'Mirrors. Gilt chairs.',
  ],
  ["Above the door, a sign: HAN'S NOODLES. Steam.", 'Close-up', 'Han chops.', 'Steam.'],
  [
    'A brick depot with NORTH LINE painted across its roof.',
    'Close-up',
    'Mara waits.',
    'A brick depot.',
  ],
  [
    'A brick depot with NORTH LINE painted across its roof.',
    'Insert',
    'The words NORTH LINE.',
    'A brick depot with NORTH LINE painted across its roof.',
  ],
  [
    'An old TV, posters, signs of damp.',
    'Close-up',
    'Mara waits.',
    'An old TV, posters, signs of damp.',
  ],
  ['小面馆，招牌上写着“好运”。红色凳子。', '特写', '阿岚吃面。', '小面馆。 红色凳子。'],
])('"%s" in a %s of "%s"', (description, camera, action, expected) => {
  expect(placeInShot(description, { camera, action, prompt: '' })).toBe(expected);
});
