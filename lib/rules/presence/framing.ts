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

/** With no camera, a shot has only the people whom its words name. */
export function castOf(
  { shown, company, implied }: Omit<Presence, 'cast'>,
  { action, camera = '' }: Pick<ShotWords, 'action' | 'camera'>,
): string[] {
  const { size, framing } = setupOf(camera);
  const isPair = framing === 'Two-shot' || framing === 'Over the shoulder';
  const isWide = size === 'Wide' || size === 'Extreme wide';
  if (shown.length === 0) {
    if (size === 'Insert' || !(size ?? framing)) return [];
    return isPair || isWide ? implied : implied.slice(0, 1);
  }
  const room = isPair ? 2 : isWide && !action ? MAX_IN_A_MASTER : 0;
  const added = company.slice(0, Math.max(0, room - shown.length));
  return [...shown, ...added].slice(0, MAX_IN_A_SHOT);
}
