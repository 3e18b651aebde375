// Whom the words of a story mean, as the rules for presence read them.
import { weightOf } from '../presence/mentions';
import { rosterOf, type Person, type Roster } from '../presence/roster';
import { trackScene, type Presence } from '../presence/track-scene';
import type { People, StoryScene } from './story';
import type { PersonRef } from './whose';

/** Without one of these, names say it all, and the scene need not be followed. */
const POINTS_TO_SOMEONE =
  /\b(?:s?he|him|his|her|they|them|their|both|the (?:\w+ )?(?:girl|boy|man|woman|kid|child))\b|[^\0-\x7f‘-”–—…]|\b(?:ella|ele|ela|il|elle|er|sie)\b/i;

/** `scenes` are all of the episode's, whose pronouns tell who is "he" and who is "she". */
export function rosterIn(characters: Person[], scenes: { shots: { action: string }[] }[]): Roster {
  return rosterOf(characters, {
    actions: () => scenes.flatMap(({ shots }) => shots.map(({ action }) => action)),
  });
}

export function peopleOf(roster: Roster): People {
  const tracked = new WeakMap<StoryScene, Presence[]>();
  const named = (text: string): PersonRef[] =>
    roster
      .find(text)
      .flatMap((one) =>
        weightOf(text, one) === 'none' ? [] : { start: one.start, end: one.end, who: [one.value] },
      );

  function inAction(scene: StoryScene, index: number): PersonRef[] {
    const { heading, shots } = scene;
    const action = shots[index]?.action ?? '';
    if (!POINTS_TO_SOMEONE.test(action)) return named(action);
    const presences =
      tracked.get(scene) ??
      trackScene(roster, {
        heading,
        shots: shots.map(({ action: own, dialogue, cast }) => ({
          action: own,
          dialogue,
          cast: cast.map(({ name }) => name),
        })),
      });
    tracked.set(scene, presences);
    return (presences[index]?.references ?? [])
      .map(({ start, end, names }) => ({ start, end, who: names }))
      .sort((a, b) => a.start - b.start);
  }
  return { named, inAction };
}
