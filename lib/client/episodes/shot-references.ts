import { EARLIER_FRAME_NAME, earlierShots } from '@/lib/rules/episodes/earlier-frame';
import { styleOf } from '@/lib/rules/looks';
import { findByName } from '@/lib/rules/names';
import type { Scene, Shot } from '@/lib/series/episodes/episode.contract';
import type { Entry, Flow } from '@/lib/series/flow.contract';

/** Someone or something in a shot, whose kept picture can go to the model. */
export interface ShotReference {
  id: string;
  name: string;
  /** Empty while it has no kept picture. */
  uri: string;
  isLeftOut: boolean;
}

export function referencesOf(flow: Flow, scene: Scene, shot: Shot): ShotReference[] {
  const referenceTo = (entry: Entry | undefined, outfitUri?: string): ShotReference[] => {
    if (!entry) return [];
    const { id, name, referenceImageUri } = entry;
    return [
      { id, name, uri: outfitUri || referenceImageUri, isLeftOut: shot.leaveOut.includes(name) },
    ];
  };
  return [
    ...shot.cast.flatMap(({ name, outfit }) => {
      const character = findByName(flow.characters, name);
      return referenceTo(
        character,
        findByName(character?.outfits ?? [], outfit)?.referenceImageUri,
      );
    }),
    ...referenceTo(findByName(flow.locations, scene.location)),
    ...shot.props.flatMap((name) => referenceTo(findByName(flow.props, name))),
    // A series needs no style picture, so its absence is no gap.
    ...(flow.styleImageUri ? referenceTo(styleOf(flow)) : []),
  ];
}

/** The shot whose frame the scene's continuity offers to this one. */
export function earlierShotOf({ continuity, shots }: Scene, shot: Shot): Shot | undefined {
  return earlierShots(continuity, shots)[shots.findIndex(({ id }) => id === shot.id)];
}

/** How many pictures go to the model, the layout among them. One that serves twice goes once. */
export function sentCountOf(references: ShotReference[], scene: Scene, shot: Shot): number {
  const uris = [
    shot.layoutUri,
    !shot.leaveOut.includes(EARLIER_FRAME_NAME) && earlierShotOf(scene, shot)?.frameUri,
    ...references.map(({ uri, isLeftOut }) => (isLeftOut ? '' : uri)),
  ];
  return new Set(uris.filter(Boolean)).size;
}
