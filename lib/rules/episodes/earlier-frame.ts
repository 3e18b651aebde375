/** Which kept frame of its scene goes along with a shot: none, the last before it, or the first. */
export const CONTINUITIES = ['off', 'previous', 'first'] as const;
export type Continuity = (typeof CONTINUITIES)[number];

/** That frame is no entry of the series, so `leaveOut` knows it by this id and name. */
export const EARLIER_FRAME_ID = 'continuity';
export const EARLIER_FRAME_NAME = 'Earlier frame';

/** For each shot of a scene, the earlier one whose frame is on offer to it, if there is one yet. */
export function earlierShots<Shot extends { frameUri: string }>(
  continuity: Continuity,
  shots: Shot[],
): (Shot | undefined)[] {
  let offered: Shot | undefined;
  return shots.map((shot) => {
    const earlier = offered;
    if (shot.frameUri && continuity === 'previous') offered = shot;
    if (shot.frameUri && continuity === 'first') offered ??= shot;
    return earlier;
  });
}
