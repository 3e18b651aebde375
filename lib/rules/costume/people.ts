// Whom the words of a story mean, as the rules for presence read them.
import { weightOf } from '../presence/mentions';
import { rosterOf, type Person, type Roster } from '../presence/roster';
import { trackInSteps, type Presence, type ShotWords } from '../presence/track-scene';
import { finish, type Steps } from '../steps';
import type { People, StoryScene } from './story';
import type { PersonRef } from './whose';

/** The words besides a name that may mean a character. */
const POINTER =
  /(?<![\p{L}'’])(?:s?he|him|his|her|they|them|their|both|the (?:\w+ )?(?:girl|boy|man|woman|kid|child)|él|ella|ele|ela|il|elle|er|sie|она?)(?!\p{L})|[他她]们?|彼女?|그녀/giu;

/** In characters. A shorter scene is tracked only if a pronoun needs it, which takes a moment. */
const LONG_SCENE = 8_000;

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
        weightOf(text, one) === 'none'
          ? []
          : { start: one.start, end: one.end, who: () => [one.value] },
      );

  function* presencesIn(scene: StoryScene): Steps<Presence[]> {
    const shots = (): ShotWords[] =>
      scene.shots.map(({ action, dialogue, cast }) => ({
        action,
        dialogue,
        cast: cast.map(({ name }) => name),
      }));
    const presences =
      tracked.get(scene) ??
      (yield* trackInSteps(roster, { heading: scene.heading, shots: shots() }));
    tracked.set(scene, presences);
    return presences;
  }

  function inAction(scene: StoryScene, index: number): PersonRef[] {
    const action = scene.shots[index]?.action ?? '';
    const pointers = [...action.matchAll(POINTER)].map(({ 0: word, index: start }): PersonRef => {
      const end = start + word.length;
      const who = (): string[] =>
        finish(presencesIn(scene))[index]?.references.find(
          (one) => one.start < end && start < one.end,
        )?.names ?? [];
      return { start, end, who };
    });
    // "The Girl" may be a name, which then counts.
    return [...named(action), ...pointers]
      .sort((a, b) => a.end - b.end)
      .filter(({ start }, at, all) => start >= (all[at - 1]?.end ?? 0));
  }

  function* prepare(scene: StoryScene): Steps {
    yield* roster.learn();
    const length = scene.shots.reduce(
      (sum, one) => sum + one.action.length + one.dialogue.length,
      0,
    );
    if (length > LONG_SCENE) yield* presencesIn(scene);
  }
  return { prepare, named, inAction };
}
