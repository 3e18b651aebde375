import { expect, test } from 'vitest';
import { proposeProps } from '@/lib/imports/cast/propose-props';

function propsIn(actions) {
  const draft = { episodes: [{ scenes: [{ shots: actions.map((action) => ({ action })) }] }] };
  const flow = { characters: [], locations: [], props: [] };
  const { fresh } = proposeProps({ kind: 'screenplay', entries: [], draft }, flow, () => false);
  return fresh.map(({ name, description }) => `${name}: ${description}`).join('; ');
}

test.each([
  [['Around her neck, a brass key on a string.', 'The key glints.'], 'Key: Brass key'],
  [['She unfolds a seed catalogue.', 'Rain spots the catalogue.'], 'Catalogue: Seed catalogue'],
  [['He lifts a golden rolling pin.', 'The rolling pin falls.'], 'Rolling pin: Golden rolling pin'],
  [
    ['He grabs a gun.', 'They raise their guns.', 'The gun jams.', 'They drop their guns.'],
    'Gun: Gun',
  ],
  [['The PHONE RINGS.', 'The PHONE RINGS.'], ''],
  [['He pulls the trigger.', 'He pulls the trigger.'], ''],
  [['She takes a seat and holds her breath.', 'She takes a seat and holds her breath.'], ''],
  [['He drags a chair.', 'He lifts the chair.', 'A loud BANG.', 'Another BANG.'], ''],
  [['She picks up a letter.'], ''],
])('%j', (actions, expected) => expect(propsIn(actions)).toBe(expected));
