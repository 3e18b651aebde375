import { describe, expect, test } from 'vitest';
import { carriedInto } from '@/lib/rules/costume/carried';
import { dress, withoutEverydayClothes } from '@/lib/rules/costume/dress';
import { followAppearances } from '@/lib/rules/costume/follow-appearances';
import { peopleIn } from '@/lib/rules/costume/people';
import { followProps } from '@/lib/rules/props/follow-props';
import { propFinder, propsByName } from '@/lib/rules/props/prop-mentions';
import { finish } from '@/lib/rules/steps';

const MARA = 'A woman with a scar, a yellow rain jacket and jeans';
const flow = {
  spacesuitDesign: '',
  characters: [
    { name: 'Mara', aliases: [], visualDescription: MARA, outfits: [] },
    { name: 'Teo', aliases: [], visualDescription: 'A man in a grey sweater', outfits: [] },
  ],
};
const BOTH = flow.characters.map(({ name }) => ({ name, outfit: 'everyday' }));

/** A line that starts with "#" is a heading. Both are in each shot, unless it ends in "/" and a name. */
function scenesOf(lines) {
  const scenes = [];
  for (const [id, line] of ['# INT. ROOM - NIGHT', ...lines].entries()) {
    const [action, only] = line.split(' / ');
    const cast = BOTH.filter(({ name }) => name === (only ?? name));
    if (line.startsWith('#'))
      scenes.push({
        heading: line.slice(2),
        lighting: '',
        location: line.split(' - ')[0],
        shots: [],
      });
    else
      scenes.at(-1).shots.push({ id: `${id}`, action, dialogue: '', camera: '', prompt: '', cast });
  }
  return scenes;
}

/** What holds in a shot after these lines. */
function after(...lines) {
  const scenes = scenesOf([...lines, 'A pause.']);
  return carriedInto(flow, scenes, `${lines.length + 1}`)
    .map(({ name, words }) => `${name} ${words}`)
    .join('; ');
}

describe('clothes', () => {
  test.each([
    ['Mara, now in a red silk kimono, kneels.', 'Mara in a red silk kimono'],
    ['Mara changes into a ball gown and silver shoes.', 'Mara in a ball gown and silver shoes'],
    ['Mara has changed out of her wet things and into a bathrobe.', 'Mara in a bathrobe'],
    ['Mara nods to Teo and pulls on a wetsuit.', 'Mara in a wetsuit'],
    ['Teo watches as Mara pulls her lab coat on.', 'Mara in lab coat'],
    ['Wearing a borrowed tuxedo, Teo bows to Mara.', 'Teo in a borrowed tuxedo'],
    ['Mara and Teo, both in pyjamas, eat.', 'Mara in pyjamas; Teo in pyjamas'],
    ['Mara steps out of the bathroom in a white robe.', 'Mara in a white robe'],
    ['Mara enters. She wears a green sari now.', 'Mara in a green sari'],
    ['Teo wraps Mara in a cloak.', 'Mara in a cloak'],
    ['Mara (now in a kimono) waits.', 'Mara in a kimono'],
    ['Mara and Teo climb into their wetsuits.', 'Mara in wetsuit; Teo in wetsuit'],
    ['Teo, his tuxedo open, runs.', 'Teo in tuxedo'],
    ['Teo, his tuxedo over his arm, runs.', ''],
    ['Teo still has his pyjamas on.', 'Teo in pyjamas'],
    [
      "Mara changes into a conductor's jacket, three sizes too big.",
      "Mara in a conductor's jacket",
    ],
    ['Teo changes into a cricket sweater.', 'Teo in a cricket sweater'],
    ['Teo pulls on his old sweater.', ''],
    ['MARA (kimono, hair up) waits.', 'Mara in kimono'],
    ['Teo drapes his jacket over Mara.', 'Mara in a borrowed jacket'],
    ['Teo sits wrapped in a blanket.', 'Teo in a blanket'],
    ['Mara takes off her jacket.', 'Mara without the jacket'],
    ['Mara se pone un vestido rojo.', 'Mara in un vestido rojo'],
    ['Mara换上旗袍。', 'Mara in 旗袍'],
    ['Mara, in her yellow jacket, waits.', ''],
    ['Mara passes a waiter in a white jacket.', ''],
    ['A man in a tuxedo bows to Mara.', ''],
    ['Mara hides the letter in a coat.', ''],
    ['Mara digs in her coat.', ''],
    ['Mara studies a photo of Teo in a uniform.', ''],
    ['Teo tells Mara to put on a dress.', ''],
    ['Mara refuses to change into the kimono.', ''],
    ['Mara puts on the kettle.', ''],
    ['Mara holds up a kimono.', ''],
    ['Mara steps into the hut.', ''],
    ['Mara browses in a dress shop.', ''],
  ])('%s', (action, expected) => expect(after(action)).toBe(expected));

  const KIMONO = 'Mara changes into a blue kimono.';
  test.each([
    [['# EXT. STREET - NIGHT'], 'Mara in a blue kimono'],
    [['# EXT. STREET - DAY'], ''],
    [['# INT. ROOM - THE NEXT NIGHT'], ''],
    [['Three days later, the rain stops.'], ''],
    [['Mara is back in her rain jacket.'], ''],
    [['Mara changes back.'], ''],
    [['# INT. SCHOOL - DAY (FLASHBACK)'], ''],
    [
      ['# INT. SCHOOL - DAY (FLASHBACK)', 'Mara runs.', '# INT. ROOM - NIGHT'],
      'Mara in a blue kimono',
    ],
    [['# INT. ROOM - MORNING', 'Mara, still in her kimono, yawns.'], 'Mara in a blue kimono'],
  ])('after a change and then %j', (lines, expected) =>
    expect(after(KIMONO, ...lines)).toBe(expected),
  );

  test.each([
    ['Mara changes into a kimono.', 'a kimono'],
    ['Mara pulls on a fur coat.', 'a fur coat and jeans.'],
    ['Mara takes off her jacket.', 'jeans. No jacket.'],
    ['Mara puts on a straw hat.', 'a straw hat, a yellow rain jacket and jeans.'],
  ])('what is worn after "%s"', (action, wearing) => {
    const scenes = scenesOf([action, 'A pause.']);
    const [[, appearances]] = followAppearances(flow, scenes, peopleIn(flow.characters, scenes));
    expect(dress(MARA, undefined, appearances.get('Mara'))).toMatchObject({
      body: 'A woman with a scar',
      wearing,
    });
  });
});

test.each([
  ['MARA (30s, yellow rain jacket, a scar) enters.', 'MARA (30s, a scar) enters.'],
  ['MARA (yellow rain jacket) enters.', 'MARA enters.'],
  ['A woman, MARA, in a yellow rain jacket and jeans, enters.', 'A woman, MARA, enters.'],
  ['Mara hangs up her yellow rain jacket.', 'Mara hangs up her yellow rain jacket.'],
  [
    'Mara waits. A boy in a yellow rain jacket passes.',
    'Mara waits. A boy in a yellow rain jacket passes.',
  ],
])('the action "%s" of someone in an outfit', (action, expected) => {
  const dressed = dress(MARA, { name: 'Kimono', description: '' });
  expect(withoutEverydayClothes(action, 'Mara', MARA, dressed)).toBe(expected);
});

describe('conditions', () => {
  test.each([
    ['Mara stumbles in, soaked.', 'Mara soaked'],
    ['Soaked to the skin, Teo glares at Mara.', 'Teo soaked to the skin'],
    ['Mara and Teo are drenched.', 'Mara drenched; Teo drenched'],
    ['Mara and Teo run in. Both are soaked.', 'Mara soaked; Teo soaked'],
    ['Teo hands a towel to Mara, who is dripping wet.', 'Mara dripping wet'],
    ['A rain-soaked Mara knocks.', 'Mara rain-soaked'],
    ['Mara enters. Soaked.', 'Mara soaked'],
    ['Mara stands in the doorway, soaked and shivering.', 'Mara soaked'],
    ['Mara, cold and wet, waits.', 'Mara wet'],
    ['Mara gets soaked by the rain.', 'Mara soaked'],
    ['A wave drenches Teo.', 'Teo soaked'],
    ['Teo falls into the river.', 'Teo soaked'],
    ['Teo is covered in flour.', 'Teo covered in flour'],
    [
      'Mara crawls out, muddy and bleeding from the forehead.',
      'Mara muddy; Mara bleeding from the forehead',
    ],
    ["Teo's left hand is bandaged.", 'Teo left hand bandaged'],
    ['Teo limps in, his arm in a sling.', 'Teo arm in a sling'],
    ["Mara bandages Teo's knee.", 'Teo knee bandaged'],
    ['Mara entra empapada.', 'Mara empapada'],
    ['Teo staggers up, face blackened with soot.', 'Teo face blackened with soot'],
    ['Mara dumps a bucket of water over Teo.', 'Teo soaked'],
    ['A bus splatters Mara with mud.', 'Mara covered in mud'],
    ["Teo's sweater is torn.", 'Teo sweater torn'],
    ['Teo is torn.', ''],
    ['Mara looks up. A cut on her cheek.', 'Mara a cut on the cheek'],
    ['Mara crosses the wet street.', ''],
    ['Mara walks. The street is soaked.', ''],
    ['Mara lifts the map, soaked and torn.', ''],
    ['Mara wrings out a soaked towel.', ''],
    ["Mara's eyes are wet.", ''],
    ["Mara's letter is soaked.", ''],
    ['Mara is not bleeding.', ''],
    ['Teo is covered in tattoos.', ''],
    ['Teo sits at a table covered in flour.', ''],
    ['Mara stands on streets slick with rain, where the gutters are dripping.', ''],
    ['Mara finds a sailor, bleeding.', ''],
    ['Teo soaks the beans.', ''],
    ['Mara reads: "I am soaked."', ''],
  ])('%s', (action, expected) => expect(after(action)).toBe(expected));

  test.each([
    [['# INT. HALL - CONTINUOUS'], 'Mara soaked'],
    [['Teo dries off.'], 'Mara soaked'],
    [['Mara dries the plates.'], 'Mara soaked'],
    [['Mara should dry off.'], 'Mara soaked'],
    [['Mara dries off by the stove.'], ''],
    [['Mara dries herself with a towel.'], ''],
    [['Mara, dry now, eats.'], ''],
    [['Mara is dry.'], ''],
    [['Mara is warm and dry.'], ''],
    [['Mara changes her clothes.'], ''],
    [['Mara changes into dry clothes.'], 'Mara in dry clothes'],
    [['# INT. ROOM - HOURS LATER'], ''],
    [['# INT. ROOM - MORNING'], ''],
  ])('after "soaked" and then %j', (lines, expected) =>
    expect(after('Mara is soaked.', ...lines)).toBe(expected),
  );

  test('a bandage outlasts a night, and not a week', () => {
    const hurt = ['Teo is bleeding.', 'Mara bandages Teo.', '# INT. ROOM - MORNING'];
    expect(after(...hurt)).toBe('Teo bandaged');
    expect(after(...hurt, '# INT. ROOM - A WEEK LATER')).toBe('');
  });

  test('the sentence that the screen offers ends each', () => {
    const scenes = scenesOf([
      'Mara, now in a kimono, is soaked, muddy and bleeding.',
      'Teo is bandaged.',
      'A pause.',
    ]);
    const carried = carriedInto(flow, scenes, '3');
    expect(carried).toHaveLength(5);
    for (const one of carried) {
      scenes[0].shots[2].prompt = `Low light. ${one.ending}`;
      expect(carriedInto(flow, scenes, '3')).toEqual(carried.filter((other) => other !== one));
    }
  });
});

describe('props', () => {
  const props = ['Brass lantern', 'Watch'].map((name) => ({
    name,
    aliases: [],
    visualDescription: '',
  }));
  const lanternIn = (lines) => {
    const scenes = scenesOf(lines);
    const found = followProps(
      propFinder(props, propsByName(props)),
      scenes,
      peopleIn(flow.characters, scenes),
    );
    return finish(found)
      .map((names) => names.length)
      .join('');
  };
  test.each([
    [['The lantern burns.', 'Teo picks it up.'], '11'],
    [['The lantern burns.', 'It is raining.'], '10'],
    [['Mara lifts the lantern.', 'She flings the lantern aside.', 'Mara waits.'], '110'],
    [['Mara picks up the lantern.', ...Array(7).fill('Mara waits.')], '11111110'],
    [['Mara carries the lantern.', ...Array(7).fill('Mara waits.')], '11111111'],
    [['TITLE CARD: The Brass Lantern'], '0'],
    [['The lantern burns.', 'Teo goes to the door.', 'He opens it.'], '100'],
    [['Mara takes the lantern.', 'Teo waits. / Teo', 'Mara climbs. / Mara'], '101'],
    [['Mara hands Teo the lantern.', 'Mara waits. / Mara', 'Teo climbs. / Teo'], '101'],
    [['Mara passes the lantern to Teo.', 'Mara waits. / Mara', 'Teo climbs. / Teo'], '101'],
    [['Mara grabs the lantern.', 'She sets it down.', 'Mara waits.'], '110'],
    [['Mara grabs the lantern.', 'She nearly drops it.', 'Mara waits.'], '111'],
    [
      [
        'Mara grabs the lantern.',
        '# EXT. YARD - CONTINUOUS',
        'Mara runs.',
        '# EXT. YARD - DAY',
        'Mara runs.',
      ],
      '110',
    ],
    [
      [
        'Mara looks for the lantern.',
        'The lantern is gone.',
        'A paper lantern sways.',
        'They watch.',
      ],
      '0000',
    ],
  ])('%j', (lines, expected) => expect(lanternIn(lines)).toBe(expected));
});

test('a cut to other people takes nothing off, and only an apron stays behind', () => {
  const away = ['# INT. BANK', 'Mara waits. / Mara'];
  for (const garment of ['gloves', 'an apron'])
    expect(after('# INT. CAR', `Teo pulls on ${garment}.`, ...away, '# INT. CAR')).toBe(
      `Teo in ${garment}`,
    );
  expect(after('Teo pulls on gloves.', '# INT. BANK')).toBe('Teo in gloves');
  expect(after('Teo pulls on gloves.', '# INT. BANK - HOURS LATER')).toBe('');
  expect(after('Teo pulls on an apron.', '# INT. BANK')).toBe('');
});

test('trousers and a coat replace a suit, and wiping a face clean ends its bleeding', () => {
  const suited = 'Teo changes into a white judo suit.';
  expect(after(suited, '# EXT. STREET', 'Teo, in jeans and a green anorak, waits.')).toBe(
    'Teo in jeans and a green anorak',
  );
  expect(after('Teo falls. His nose is bleeding.', 'Teo wipes his face clean.')).toBe('');
});
