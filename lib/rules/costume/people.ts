// Whom the words of a story mean, as the rules for presence read them.
import { LRUCache } from 'lru-cache';
import { weightOf } from '../presence/mentions';
import { rosterOf, tellingActions, type Person, type Roster } from '../presence/roster';
import { trackInSteps, type Presence, type ShotWords } from '../presence/track-scene';
import { finish, type Steps } from '../steps';
import type { People, StoryScene } from './story';
import type { PersonRef } from './whose';

/** The words besides a name that may mean a character. */
const POINTER =
  /(?<![\p{L}'’])(?:s?he|him|his|her|they|them|their|both|the (?:\w+ )?(?:girl|boy|man|woman|kid|child)|él|ella|ele|ela|il|elle|er|sie|она?)(?!\p{L})|[他她]们?|彼女?|그녀/giu;

/** In characters. A shorter scene is tracked only if a pronoun needs it, which takes a moment. */
const LONG_SCENE = 8_000;

/** In characters of the scenes' words. Enough for those around an edit, which each save reads twice. */
const MAX_REMEMBERED_WORDS = 400_000;
const presencesByScene = new LRUCache<string, Presence[]>({ maxSize: MAX_REMEMBERED_WORDS });

export function peopleOf(roster: Roster, keyOf?: People['keyOf']): People {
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
    const known = tracked.get(scene);
    if (known) return known;
    const key = keyOf && (yield* keyOf(scene));
    const presences =
      (key ? presencesByScene.get(key) : undefined) ??
      (yield* trackInSteps(roster, { heading: scene.heading, shots: shots() }));
    tracked.set(scene, presences);
    if (key) presencesByScene.set(key, presences, { size: key.length });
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
  return { keyOf, prepare, named, inAction };
}

const MAX_ROSTERS = 8;
const rosters = new LRUCache<string, Roster>({ max: MAX_ROSTERS });
let lastNumber = 0;
/** Stands in keys for the characters and what was learnt of them, which is a long text. */
const numbers = new LRUCache<string, number>({ max: MAX_ROSTERS, memoMethod: () => ++lastNumber });

/** In a function of its own, so that a remembered roster holds on to no episode. */
const newRoster = (people: Person[], actions: string[]): Roster =>
  rosterOf(people, { actions: () => actions });

/** `scenes` are all of the episode's, whose pronouns tell who is "he" and who is "she". */
export function peopleIn(characters: Person[], scenes: { shots: { action: string }[] }[]): People {
  const people = characters.map(({ name, aliases, visualDescription }) => ({
    name,
    aliases,
    visualDescription,
  }));
  const actions = tellingActions(scenes.flatMap(({ shots }) => shots.map(({ action }) => action)));
  const peopleKey = JSON.stringify(people);
  const rosterKey = peopleKey + JSON.stringify(actions);
  const roster = rosters.get(rosterKey) ?? newRoster(people, actions);
  rosters.set(rosterKey, roster);

  let number: number | undefined;
  function* keyOf({ heading, shots }: StoryScene): Steps<string> {
    number ??= numbers.memo(peopleKey + (yield* roster.learn()));
    const words = shots.map(({ action, dialogue, camera, prompt, cast }) => [
      action,
      dialogue,
      camera,
      prompt,
      cast.map(({ name }) => name),
    ]);
    return JSON.stringify([number, heading, words]);
  }
  return peopleOf(roster, keyOf);
}
