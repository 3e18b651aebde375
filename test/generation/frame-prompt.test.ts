import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { frameInputsOf } from '@/lib/series/episodes/staging';
import { briefsOf, framesOf } from '../support/frames';

const SERIES = {
  characters: [
    {
      name: 'Mara',
      visualDescription: 'A woman with red hair, in a yellow rain jacket.',
      outfits: [{ name: 'Kimono', description: 'Indigo silk.' }],
    },
    { name: 'Han', visualDescription: 'An old man with a beard.' },
    { name: 'Pim', visualDescription: 'A boy of nine.' },
  ],
};
const BOTH = { action: 'Mara and Han wait.', cast: ['Mara', 'Han'] };

/** The prompt of the last of these shots. */
const promptOf = (shots, scene = {}, series = {}) =>
  briefsOf({ ...SERIES, ...series }, { ...scene, shots }).at(-1).prompt;
const linesOf = (label, ...rest) =>
  promptOf(...rest)
    .split('\n')
    .flatMap((line) => (line.startsWith(`${label}: `) ? line.slice(label.length + 2) : []));

describe('acting', () => {
  test.each([
    ['Mara (whispering, terrified): It is here.', 'Mara speaks to Han: whispering, terrified.'],
    ['Mara (CONT’D) (beat): It is here.', 'Mara speaks to Han.'],
    ['Mara: It is here.\n(suddenly cold)\nGo.', 'Mara speaks to Han: suddenly cold.'],
    ['Mara: It is here. [laughs] Go.', 'Mara speaks to Han: laughs.'],
    ['Mara: I asked you (twice) to go.', 'Mara speaks to Han.'],
    ['Mara (to Han, sotto): It is here.', 'Mara speaks to Han: in an undertone.'],
    ['Mara (to herself): It is here.', 'Mara speaks to herself.'],
    ['Mara: Is it here?', 'Mara speaks to Han: asking a question.'],
    ['Mara: GET OUT!', 'Mara speaks to Han: shouting.'],
    ['Mara (whispering): GET OUT!', 'Mara speaks to Han: whispering.'],
    ['Mara: I only meant --', 'Mara speaks to Han: breaking off mid-sentence.'],
    ['Mara（低声）：快走。', 'Mara speaks to Han: 低声.'],
  ])('%j is played as %j', (dialogue, acting) => {
    expect(linesOf('Acting', [BOTH, { dialogue, cast: ['Mara'] }])).toEqual([acting]);
  });

  test('no spoken word reaches the prompt', () => {
    const words = fc.array(
      fc.constantFrom('zebra', 'zebra?', 'ZEBRA!', 'zebra (zebra) zebra', 'zebra.\nzebra'),
      { minLength: 1 },
    );
    const cue = fc.constantFrom('Mara: ', 'Mara (sadly): ', 'Han (O.S.): ', 'Guard: ', 'All: ', '');
    fc.assert(
      fc.property(cue, words, (start, line) => {
        const shot = { dialogue: start + line.join(' '), cast: ['Mara'] };
        expect(promptOf([BOTH, shot, { ...shot }])).not.toMatch(/zebra/i);
      }),
      { seed: 18, numRuns: 50 },
    );
  });

  test('a voice from off screen is not named, and whoever is in the frame listens', () => {
    const prompt = promptOf([{ dialogue: 'Han (O.S., bellowing): Supper!', cast: ['Mara'] }]);
    expect(prompt).toContain(
      'Mara listens, mouth closed, to a voice from out of frame (bellowing).',
    );
    expect(prompt).not.toContain('Han');
  });

  test('nobody mouths a voice-over, or hears a narrator', () => {
    for (const dialogue of ['Mara (V.O.): I was young.', 'Narrator (V.O.): She was young.'])
      expect(linesOf('Acting', [{ dialogue, cast: ['Mara'] }])).toEqual(['Mara does not speak.']);
  });

  test('the one who is spoken to listens, or is kept out of the picture', () => {
    const dialogue = 'Mara: Go.';
    expect(linesOf('Acting', [BOTH, { dialogue, cast: BOTH.cast }])).toContain(
      'Han listens to Mara.',
    );
    expect(linesOf('Not in the picture', [BOTH, { dialogue, cast: ['Mara'] }])).toEqual(['Han']);
  });

  test('a speaker who is no character is an extra', () => {
    expect(linesOf('Acting', [{ dialogue: 'Guard: Halt.', cast: [] }])).toEqual([
      'Guard speaks. Draw Guard as an extra.',
    ]);
  });

  test('a call goes on until it is ended', () => {
    const call = [
      { dialogue: 'Mara (into phone): Hello.', cast: ['Mara'] },
      { dialogue: 'Han (V.O.): Come home.', cast: ['Mara'] },
    ];
    const reply = { dialogue: 'Mara: Soon.', cast: ['Mara'] };
    expect(promptOf(call)).toContain('to a voice on the phone');
    const did = (action) => promptOf([{ action, cast: ['Mara'] }, reply]);
    expect(did('Her phone buzzes. Mara answers it.')).toContain('speaks: on the phone');
    expect(did('Mara turns on the radio.')).toContain('Mara speaks.');
    expect(promptOf([...call, reply])).toContain('on the phone');
    expect(promptOf([...call, { action: 'Mara hangs up.', cast: ['Mara'] }, reply])).not.toContain(
      'phone',
    );
  });
});

describe('what earlier shots leave standing', () => {
  const line = { dialogue: 'Han: Well.', cast: ['Han'] };
  const after = (...actions) => [...actions.map((action) => ({ action, cast: ['Han'] })), line];
  const STANDS = 'HAN LEE, 60s, in a stained apron, stands at the block, chopping onions.';

  test('a posture lasts through speeches and gestures, without the introduction', () => {
    expect(linesOf('Meanwhile', [...after(STANDS), line, line, line])).toEqual([
      'Han stands at the block, chopping onions.',
    ]);
    const prompt = promptOf(after(STANDS, 'He lowers his cleaver.'));
    expect(prompt).toContain(
      'Meanwhile: Han stands at the block.\nJust before: Han lowers his cleaver.',
    );
  });

  test.each([
    'He vaults the counter.',
    'He smiles and walks to the door.',
    'He sits and then runs off.',
  ])('%j ends it', (action) => expect(linesOf('Meanwhile', after(STANDS, action))).toEqual([]));

  test('being dragged ends it, and so does a parenthetical that moves', () => {
    const [sits] = after('Han sits on a sack.');
    const then = (shot) => linesOf('Meanwhile', [sits, { cast: BOTH.cast, ...shot }, line]);
    expect(then({ action: 'Mara hands Han a cup.' })).toEqual(['Han sits on a sack.']);
    expect(then({ action: 'Mara drags Han to the door.' })).toEqual([]);
    expect(then({ dialogue: 'Han (standing): Enough.' })).toEqual([]);
  });

  test('a shared posture names only who is in the frame', () => {
    const sit = { action: 'Mara and Han crouch behind a wall.', cast: BOTH.cast };
    expect(linesOf('Meanwhile', [sit, line])).toEqual(['Han crouches behind a wall.']);
    expect(linesOf('Meanwhile', [sit, { ...line, cast: BOTH.cast }])).toEqual([sit.action]);
  });

  test('a gesture is soon over', () => {
    expect(linesOf('Just before', [...after('Han shrugs.'), line, line])).toEqual([]);
  });

  test('a crowd stays in the background, but not in a close-up or once it has gone', () => {
    const market = { action: 'Shoppers mill between the stalls.', cast: [] };
    expect(linesOf('Background', [market, BOTH])).toEqual([
      'The shoppers of this scene, as extras.',
    ]);
    expect(linesOf('Background', [market, { ...BOTH, camera: 'Close-up' }])).toEqual([]);
    expect(linesOf('Background', [market, { action: 'The shoppers leave.' }, BOTH])).toEqual([]);
    expect(promptOf([market])).not.toMatch(/only the cast|nobody/i);
  });
});

describe('pronouns', () => {
  test('are explained beside an action that stays as it is written', () => {
    const prompt = promptOf([BOTH, { action: 'He hands her his cleaver.', cast: BOTH.cast }]);
    expect(prompt).toContain(
      'Action: He hands her his cleaver.\nWho is meant: "He", "his" = Han; "her" = Mara.',
    );
    expect(linesOf('Who is meant', [{ action: 'Mara pats her pockets.', cast: ['Mara'] }])).toEqual(
      [],
    );
  });

  test('for things get the sentence that they point back to', () => {
    const shots = [
      { action: 'Smoke curls from the oven.' },
      { action: 'Pim sees it.', cast: ['Pim'] },
    ];
    expect(linesOf('Just before', shots)).toEqual(['Smoke curls from the oven.']);
  });
});

test('an outfit replaces the everyday clothes of the description', () => {
  const prompt = promptOf([BOTH], { outfits: [{ name: 'Mara', outfit: 'Kimono' }] });
  expect(prompt).toMatch(/Cast: Mara — A woman with red hair\.?\nWearing: Kimono\. Indigo silk\./);
  expect(prompt).not.toContain('jacket');
});

describe('sides', () => {
  const TALK = [
    BOTH,
    { dialogue: 'Han: Well?', cast: ['Han'] },
    { dialogue: 'Mara: No.', cast: ['Mara'] },
  ];
  const sidesIn = (shots, scene) =>
    briefsOf(SERIES, { ...scene, shots }).map(({ prompt }) => /^Sides: (.*)/m.exec(prompt)?.[1]);

  test('give matching eyelines to a shot and its reverse', () => {
    expect(sidesIn(TALK)).toEqual([
      'Mara is screen left. Han is screen right.',
      'Han is screen right, looking screen left toward Mara.',
      'Mara is screen left, looking screen right toward Han.',
    ]);
  });

  test('stay when a shot is added in front, or a newcomer after', () => {
    const first = { action: 'Han sweeps.', cast: ['Han'] };
    const last = { action: 'Pim enters.', cast: ['Pim'] };
    expect(sidesIn([first, ...TALK, last]).slice(1, -1)).toEqual(sidesIn(TALK));
  });

  test('are mirrored by a flip, in any scene', () => {
    const names = fc.shuffledSubarray(['Mara', 'Han', 'Pim'], { minLength: 1 });
    const shot = fc.tuple(names, fc.boolean()).map(([cast, speaks]) => ({
      cast,
      ...(speaks ? { dialogue: `${cast[0]}: Yes.` } : { action: `${cast[0]} waits.` }),
    }));
    const other = (side) => side && (side === 'left' ? 'right' : 'left');
    fc.assert(
      fc.property(fc.array(shot, { minLength: 1, maxLength: 6 }), (shots) => {
        const [usual, flipped] = [false, true].map((is) =>
          framesOf(SERIES, { flipped: is, shots }).frames.map((one) => one.direction().eyelines),
        );
        const mirrored = usual.map((row) =>
          row
            .toReversed()
            .map((one) => ({ ...one, side: other(one.side), faces: other(one.faces) })),
        );
        expect(flipped).toEqual(mirrored);
      }),
      { seed: 18, numRuns: 60 },
    );
  });

  test('say whose shoulder the camera looks over', () => {
    const shot = { dialogue: 'Mara: Go.', cast: BOTH.cast };
    expect(promptOf([{ ...shot, camera: 'Over the shoulder' }])).toContain('From behind Han,');
    expect(promptOf([{ ...shot, camera: 'Over Mara’s shoulder' }])).toContain('From behind Mara,');
  });

  const crossingOf = (shot) =>
    framesOf(SERIES, { shots: [BOTH, { ...BOTH, ...shot }] }).frames[1].direction().crossing?.words;

  test.each([
    [{ action: 'Mara stands screen right.' }, 'Mara stands screen right'],
    [{ action: 'Han sits on the left, reading.' }, 'Han sits on the left'],
    [{ action: 'On the right, Mara waits.' }, 'On the right, Mara'],
    [{ action: 'Han stands to the left of Mara.' }, 'Han stands to the left of Mara'],
    [{ action: 'Mara looks screen left.', dialogue: 'Mara: Han?' }, 'looks screen left'],
    [{ camera: 'Two-shot, Han left, Mara right' }, 'Han left'],
    [{ camera: 'Over Han’s right shoulder' }, 'Han’s right shoulder'],
    [{ camera: 'Wide, from the other side' }, 'from the other side'],
    [{ camera: 'Close-up, frame right', cast: ['Mara'] }, 'frame right'],
    [{ prompt: 'The camera crosses the line.' }, 'crosses the line'],
  ])('%j crosses the line', (shot, words) => {
    expect(crossingOf(shot)).toBe(words);
    expect(linesOf('Sides', [BOTH, { ...BOTH, ...shot }])).toEqual([]);
  });

  test.each([
    { action: 'Mara stands screen left.' },
    { action: 'Han left an hour ago. Mara is right.' },
    { action: 'Mara opens the door on the right.' },
    { action: 'Mara stands to the right of the door.' },
    { action: 'Han looks right at her.', dialogue: 'Han: You.' },
    { action: 'Mara looks left and right.', dialogue: 'Mara: Han?' },
    { action: 'Mara exits screen right.' },
    { action: 'Mara crosses the line first.' },
    { camera: 'Reverse angle, pan left' },
    { camera: 'From the other side of the street' },
    { camera: 'Over Han’s left shoulder' },
    { prompt: 'Do not cross the line.' },
  ])('%j does not', (shot) => expect(crossingOf(shot)).toBeUndefined());
});

test('only a phone’s shape keeps room for captions', () => {
  const shapeAt = (aspectRatio) => linesOf('Shape', [BOTH], {}, { aspectRatio })[0];
  expect(shapeAt('9:16')).toMatch(/^Vertical 9:16.*bottom quarter.*captions/);
  for (const ratio of ['16:9', '1:1', '3:4']) expect(shapeAt(ratio)).not.toContain('captions');
});

test('what is hashed of a speech stays as stored frames have it', () => {
  const id = `character_${'a'.repeat(20)}`;
  const series = { newIds: [id], characters: [{ id, name: 'Mara' }] };
  const shots = [{ dialogue: 'Mara (Softly, beat): Go. (laughs)', cast: ['Mara'] }];
  const { acting, sides } = frameInputsOf(
    framesOf(series, { flipped: true, shots }).frames[0].staging,
  );
  expect({ acting, sides }).toMatchInlineSnapshot(`
    {
      "acting": "984bb39cfc51",
      "sides": "bf6e7814c35d",
    }
  `);
});
