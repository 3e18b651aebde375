// Remembers who is in the scenes that were read lately. Each key holds all that its result depends
// on, so nothing here is ever out of date.
import { LRUCache } from 'lru-cache';
import { sha256 } from '@/lib/platform/ids';
import { rosterOf, tellingActions, type Roster } from '@/lib/rules/presence/roster';
import { trackInSteps, type Presence, type SceneWords } from '@/lib/rules/presence/track-scene';
import type { Steps } from '@/lib/rules/steps';
import type { Directory } from './directory';

const MAX_ROSTERS = 8;
/** In characters of the scenes' words: about 12,000 shots, which take some 30 MB. */
const MAX_REMEMBERED = 2_500_000;

const rosters = new LRUCache<string, Roster>({ max: MAX_ROSTERS });
const scenes = new LRUCache<string, Presence[]>({ maxSize: MAX_REMEMBERED });

/** Its results are shared between calls, and must not be changed. */
export type Track = (scene: SceneWords) => Steps<Presence[]>;

/** For the scenes of the episode that has these actions. */
export function* trackerOf({ characters }: Directory, actions: Iterable<string>): Steps<Track> {
  const people = characters.entries.map(({ id, name, aliases, visualDescription }) => ({
    id,
    name,
    aliases,
    visualDescription,
  }));
  const [peopleKey, telling] = [sha256(JSON.stringify(people)), tellingActions(actions)];
  const rosterKey = peopleKey + sha256(JSON.stringify(telling));
  const roster = rosters.get(rosterKey) ?? newRoster(characters, telling);
  rosters.set(rosterKey, roster);
  // Most edits teach the roster nothing new, and so leave the keys of other scenes as they are.
  const lessonsKey = sha256(peopleKey + (yield* roster.learn()));

  return function* (scene) {
    const words = JSON.stringify(scene);
    const key = sha256(lessonsKey + words);
    const presences = scenes.get(key) ?? (yield* trackInSteps(roster, scene));
    scenes.set(key, presences, { size: words.length });
    return presences;
  };
}

/** In a function of its own, so that a remembered roster holds on to no episode. */
function newRoster(characters: Directory['characters'], actions: string[]): Roster {
  return rosterOf(characters.entries, {
    actions: () => actions,
    characterOf: (name) => characters.find(name)?.name,
  });
}
