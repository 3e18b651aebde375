import { expect, test } from 'vitest';
import { titleCardOf } from '@/lib/rules/episodes/title-card';

test.each([
  ['TITLE CARD: "The Salt Road"', 'The Salt Road'],
  ['TITLE CARD:\nTHE SALT ROAD\nPart One', 'THE SALT ROAD\nPart One'],
  ['SUPER: Lisbon, 1755.', 'Lisbon, 1755.'],
  ['OVER BLACK. TITLE: “Ten years on”.', 'Ten years on'],
  ['Title card (white on black): Home', 'Home'],
  ['TITLE OVER BLACK - Home', 'Home'],
  ['Title card reads "One year on"', 'One year on'],
  ['SUPER: Paris. Three days later.', 'Paris. Three days later.'],
  ['SUPER: The war ended. Nobody was told.', 'The war ended. Nobody was told.'],
  ['TITLE CARD: It is 1962. The city sleeps.', 'It is 1962. The city sleeps.'],
  ['字幕：三年后', '三年后'],
  ['ТИТР: «Москва»', 'Москва'],
])('%j is a title card', (action, words) => {
  expect(titleCardOf({ action, camera: 'Wide' })).toBe(words);
});

test.each([
  'SUPER: "Dawn". Mara wakes.',
  'SUPER: Dawn\nMara wakes.',
  'Mara reads the title card: "Home".',
  'SUPER: PARIS, 1962. Mara crosses the street.',
  'SUPER: Three days later. Mara is still waiting.',
  'Card: the ace of spades. Teo picks it up.',
  '字幕：三年后。林夏推开门。',
  'SIGN: Closed',
  'Super-sized fries lie on the tray.',
  'Title deeds cover the desk.',
  'TITLE:',
])('%j is a picture', (action) => {
  expect(titleCardOf({ action })).toBeUndefined();
});

test('the camera makes any words a title card, and a prompt makes a labelled one a picture', () => {
  expect(titleCardOf({ action: 'And so it began.', camera: 'title card' })).toBe(
    'And so it began.',
  );
  expect(titleCardOf({ action: 'TITLE: Home', prompt: 'Carved in driftwood' })).toBeUndefined();
});
