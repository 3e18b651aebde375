// Whom a camera adds to the people whom a shot's words show.
import { cameraSetupOf, type CameraSetup } from '../episodes/camera';
import { MAX_IN_A_SHOT } from '../limits';
import type { Presence, ShotWords } from './track-scene';

/** More than these in a conversation's wide shot would take more references than models do. */
const MAX_IN_A_MASTER = 4;
const MAX_SETUPS_KEPT = 500;
const setups = new Map<string, CameraSetup>();

/** `cameraSetupOf` for the thousands of shots that share a few cameras. */
export function setupOf(camera: string): CameraSetup {
  if (setups.size > MAX_SETUPS_KEPT) setups.clear();
  const setup = setups.get(camera) ?? cameraSetupOf(camera);
  setups.set(camera, setup);
  return setup;
}

type People = Pick<Presence, 'shown' | 'company' | 'implied'>;
type Words = Pick<ShotWords, 'action' | 'camera'>;

const filledTo = (count: number, { shown, company }: People): string[] =>
  [...shown, ...company.slice(0, Math.max(0, count - shown.length))].slice(0, MAX_IN_A_SHOT);

/** Those whom the words name, and the second person where the camera asks for two. */
export function castOf(people: People, { camera = '' }: Words): string[] {
  const { framing } = setupOf(camera);
  if (framing !== 'Two-shot' && framing !== 'Over the shoulder') return filledTo(0, people);
  return people.shown.length > 0 ? filledTo(2, people) : people.implied;
}

/** Also those whom a storyboard artist would add: the listeners in a wide shot, or of a voice. */
export function fullCastOf(people: People, words: Words): string[] {
  const { shown, implied } = people;
  const { size, framing } = setupOf(words.camera ?? '');
  const isWide = size === 'Wide' || size === 'Extreme wide';
  if (shown.length > 0)
    return isWide && !words.action ? filledTo(MAX_IN_A_MASTER, people) : castOf(people, words);
  if (size === 'Insert' || framing === 'Point of view') return [];
  return framing || isWide ? implied : implied.slice(0, 1);
}
