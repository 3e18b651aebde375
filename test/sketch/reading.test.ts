import { describe, expect, it } from 'vitest';
import { chooseLook } from '@/lib/sketch/choose/look';
import type { Look } from '@/lib/sketch/look';
import { seededRandom } from '@/lib/sketch/random';
import {
  CLOTH_COLOURS as cloth,
  HAIR_COLOURS as hair,
  SKIN_TONES as skin,
} from '@/lib/sketch/read/colour-words';
import { readDescription } from '@/lib/sketch/read/description';
import { splitPrompt } from '@/lib/sketch/read/prompt';
import { readScene } from '@/lib/sketch/read/scene';

const SEEDS = [1, 2, 3, 4, 5];

function lookOf(text: string, seed: number): Look {
  const prompt = splitPrompt(text);
  return chooseLook(prompt, readDescription(prompt.description), undefined, seededRandom(seed));
}

describe('reading a person', () => {
  it.each<[string, object]>([
    ['red hair and a blue coat', { hairColour: hair.red }],
    ['Her hair is silver, green eyes', { hairColour: hair.silver, gender: 'feminine' }],
    ['his hair is long and grey', { hairColour: hair.grey, hair: expect.stringMatching(/^Long/) }],
    ['blue eyes, black hair', { hairColour: hair.black }],
    ['a dark-skinned man with white hair', { skin: skin.dark, hairColour: hair.white }],
    ['dark brown skin, short, curly, black hair', { skin: skin.dark, hairColour: hair.black }],
    ['a Black woman', { skin: skin.black }],
    ['olive skin and an olive jacket', { skin: skin.olive }],
    ['a tall, slim red-haired woman', { height: 'tall', build: 'slim', hairColour: hair.red }],
    ['a short-haired man', { height: 'average' }],
    ['a man, broad and tall, with a goatee', { build: 'broad', height: 'tall' }],
    ['black hair and a grey beard', { hairColour: hair.black, beardColour: hair.grey }],
    ['an old bearded man', { age: 'elder', beard: expect.stringMatching(/^Full/) }],
    ['a bald man with round glasses', { hair: 'Bald', glasses: expect.stringMatching(/Round/) }],
    ['a girl with long blonde hair in a ponytail', { tail: 'ponytail', hairColour: hair.blonde }],
    ['a man with no beard or glasses', { beard: null, glasses: null }],
    ['a man without glasses, with a beard', { glasses: null, beard: expect.any(String) }],
    ["she doesn't wear glasses", { glasses: null }],
    ['a clean-shaven man', { beard: null }],
    ['a 9-year-old', { age: 'child' }],
    ['a thirty-five-year-old girl', { age: 'adult' }],
    ['a man in his seventies', { age: 'elder' }],
    ['a woman in her late 60s', { age: 'elder' }],
    ['an elderly baker', { age: 'elder' }],
    ['a teenager', { age: 'teen' }],
    ['a man in an old coat', { age: 'adult' }],
  ])('%s', (text, person) => {
    for (const seed of SEEDS) expect(lookOf(text, seed).person).toMatchObject(person);
  });
});

describe('reading clothes', () => {
  it.each<[string, object]>([
    ['red hair and a blue coat', { outer: { kind: 'coat', colour: cloth.blue } }],
    ["short grey curls, a green captain's jacket", { outer: { colour: cloth.green } }],
    ['a navy-blue hoodie', { top: { kind: 'hoodie', colour: cloth.navy } }],
    [
      'a mustard yellow jacket over a white shirt, navy trousers and red boots',
      {
        outer: { colour: cloth.mustard },
        top: { colour: cloth.white },
        bottom: { colour: cloth.navy },
        shoes: { kind: 'boots', colour: cloth.red },
      },
    ],
    ['her dress is green', { top: { kind: 'dress', colour: cloth.green } }],
    [
      'a red and white striped T-shirt',
      { top: { kind: 'tshirt', colour: cloth.red, accent: cloth.white, pattern: 'stripes' } },
    ],
    ['a teal sweater over a pink shirt', { top: { kind: 'sweater', colour: cloth.teal } }],
    ['a grey suit', { outer: { colour: cloth.grey }, bottom: { colour: cloth.grey } }],
    ['a man dressed in black', { top: { colour: cloth.black }, bottom: { colour: cloth.black } }],
    ['a red woolly hat', { hat: { kind: 'beanie', colour: cloth.red } }],
    ['a sailor without a hat', { hat: null, top: { pattern: 'stripes' } }],
    ['an astronaut', { spacesuit: { colour: cloth.white } }],
    ['an astronaut in a green cardigan', { spacesuit: null }],
  ])('%s', (text, clothes) => {
    for (const seed of SEEDS) expect(lookOf(text, seed).clothes).toMatchObject(clothes);
  });

  it('does not dress anyone in the colour of their eyes', () => {
    const { garments } = readDescription('a man with blue eyes and sweater').clothes;
    expect(garments.top).toEqual({ kind: 'sweater' });
  });
});

describe('reading a studio prompt', () => {
  const character = 'Character: A woman with red hair, a green coat and a blue hat.';

  it('ignores the name and the boilerplate', () => {
    const prompt = `An old man with a beard.\nName: Mr Brown Glasses\n${character}\nReference 1 shows a bald boy`;
    expect(lookOf(prompt, 1)).toEqual(lookOf(character, 1));
  });

  it('lets an outfit replace the clothes and leave the person', () => {
    const dressed = lookOf(`${character}\nOutfit: beach. A pink t-shirt.`, 1);
    expect(dressed.person).toEqual(lookOf(character, 1).person);
    expect(dressed.clothes).toMatchObject({ top: { colour: cloth.pink }, outer: null, hat: null });
  });

  it.each([
    ['spacesuit. A white pressure suit with orange stripes.', cloth.white, cloth.orange],
    ['spacesuit. Orange with navy trim.', cloth.orange, cloth.navy],
    ['astronaut. A silver suit with red patches.', cloth.silver, cloth.red],
  ])('colours the outfit "%s"', (outfit, colour, accent) => {
    const { clothes } = lookOf(`${character}\nOutfit: ${outfit}`, 1);
    expect(clothes.spacesuit).toMatchObject({ colour, accent });
  });

  it('keeps a hijab on through a change of outfit', () => {
    const { clothes } = lookOf(
      'Character: A woman in a teal hijab\nOutfit: winter. A red coat.',
      1,
    );
    expect(clothes.hat).toMatchObject({ kind: 'hijab', colour: cloth.teal });
  });
});

describe('reading free text', () => {
  it.each([
    ['an old sailor with a white beard', true],
    ['a florist by the sea', true],
    ['赤い髪の少女', true],
    ['a lighthouse at dusk', false],
    ['mist on top of an old mountain with a snow cap', false],
  ])('finds a person in "%s": %s', (text, expected) => {
    expect(readDescription(text).hasPerson).toBe(expected);
  });

  it('reads the place and the time of a landscape', () => {
    expect(readScene('a lighthouse at dusk', undefined)).toEqual({
      terrain: 'sea',
      time: 'dusk',
      landmark: 'lighthouse',
    });
  });
});
