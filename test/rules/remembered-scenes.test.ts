// Scenes are remembered between calls. Each test changes one thing outside a scene that its reading
// depends on, and expects the new reading.
import { expect, test } from 'vitest';
import { carriedInto } from '@/lib/rules/costume/carried';
import { finish } from '@/lib/rules/steps';
import { Directory } from '@/lib/series/episodes/directory';
import { trackerOf } from '@/lib/series/episodes/tracked-scenes';

function flowOf(woman = '') {
  const characters = ['Vesh', 'Orlin'].map((name) => ({
    id: name.toLowerCase(),
    name,
    aliases: [],
    outfits: [],
    visualDescription: woman && (name === woman ? 'A woman.' : 'A man.'),
  }));
  return { spacesuitDesign: '', characters, locations: [], props: [] };
}

const ACTIONS = ['Vesh and Orlin wait.', 'She is soaked.'];
const lesson = (woman, man) => `${woman} shuts her eyes. ${man} shuts his eyes.`;

function tracked(flow, earlier) {
  const track = finish(trackerOf(new Directory(flow), [earlier, ...ACTIONS]));
  const shots = ACTIONS.map((action) => ({ action, dialogue: '' }));
  return finish(track({ heading: 'INT. SHOP', shots }));
}

function soaked(flow, earlier) {
  const cast = flow.characters.map(({ name }) => ({ name, outfit: 'everyday' }));
  const scenes = [[earlier], ACTIONS].map((actions) => ({
    heading: 'INT. SHOP',
    lighting: '',
    location: '',
    shots: actions.map((id) => ({ id, action: id, dialogue: '', camera: '', prompt: '', cast })),
  }));
  return carriedInto(flow, scenes, ACTIONS[1]).map(({ name }) => name);
}

test.each([
  ['presence', (flow, earlier) => tracked(flow, earlier)[1].shown],
  ['a condition', soaked],
])('%s follows a new description, and a pronoun in another scene', (_, whoIsShe) => {
  expect(whoIsShe(flowOf('Vesh'), 'Rain.')).toEqual(['Vesh']);
  expect(whoIsShe(flowOf('Orlin'), 'Rain.')).toEqual(['Orlin']);
  expect(whoIsShe(flowOf(), lesson('Vesh', 'Orlin'))).toEqual(['Vesh']);
  expect(whoIsShe(flowOf(), lesson('Orlin', 'Vesh'))).toEqual(['Orlin']);
});

test('an edit elsewhere that tells nothing new of anyone tracks no scene again', () => {
  const earlier = lesson('Vesh', 'Orlin');
  expect(tracked(flowOf(), `${earlier} Rain.`)).toBe(tracked(flowOf(), earlier));
});
