import { actionOf } from '@/lib/rules/episodes/action';
import { MAX_IN_A_SHOT } from '@/lib/rules/limits';
import { chooseCameras } from '@/lib/rules/presence/choose-cameras';
import { endsOnCall } from '@/lib/rules/presence/conversation';
import { fullCastOf } from '@/lib/rules/presence/framing';
import {
  ENDING_SHOTS,
  endingOf,
  trackScene,
  type Presence,
} from '@/lib/rules/presence/track-scene';
import { TITLE_CARD } from '@/lib/rules/episodes/title-card';
import { namesAnotherThing } from '@/lib/rules/props/prop-mentions';
import type { DraftScene, DraftShot } from './draft';
import type { NameResolver } from './name-resolver';

export interface StagedShot {
  shot: DraftShot;
  camera: string;
  cast: string[];
  props: string[];
  presence: Presence;
}

/**
 * Who and what is in each shot of a scene, and where the camera is. `earlier` are the shots of
 * the scene before it.
 */
export function stageScene(
  { heading, shots, present }: DraftScene,
  { roster, propsIn }: Pick<NameResolver, 'roster' | 'propsIn'>,
  earlier: StagedShot[] = [],
): StagedShot[] {
  const words = shots.map((shot) => ({
    ...shot,
    action: actionOf(shot),
    camera: shot.isCentred ? TITLE_CARD : shot.camera,
    cast: shot.cast?.flatMap(({ name }) => roster.characterOf(name) ?? []),
  }));
  const ending = earlier.slice(-ENDING_SHOTS);
  const tracked = trackScene(roster, {
    heading,
    present,
    before: endingOf(ending.map(({ cast }) => cast)),
    isOnCall: endsOnCall(ending.map(({ shot }) => shot)),
    shots: words,
  });
  const toCover = tracked.map((presence, index) => {
    const shot = shots[index]!;
    const named = propsIn(shot.action).filter(
      ({ start, end }) => !namesAnotherThing(shot.action, start, end),
    );
    const props = [...new Set(named.map(({ value }) => value))];
    return { ...words[index]!, shot, presence, props, showsProp: props.length > 0 };
  });
  const cameras = chooseCameras(heading, toCover);
  return toCover.map(({ shot, presence, props }, index) => {
    const camera = cameras[index] ?? '';
    return {
      shot,
      camera,
      presence,
      cast: fullCastOf(presence, { action: shot.action, camera: shot.camera ?? camera }),
      props: camera === TITLE_CARD ? [] : props.slice(0, MAX_IN_A_SHOT),
    };
  });
}
