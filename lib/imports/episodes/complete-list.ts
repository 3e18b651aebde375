import type { Directory } from '@/lib/flows/episodes/directory';
import { showDialogue } from '@/lib/flows/episodes/stored-dialogue';
import { boardOf, type StoredEpisode } from '@/lib/flows/episodes/stored-episode';
import type { DraftEpisode, DraftScene, DraftShot } from './draft';
import { keyOf, textOf } from './old-draft';
import { pairDrafts } from './pair-drafts';

/** A list's scenes, with the board's own values for the columns that the list lacks. */
export function completeList(
  directory: Directory,
  episode: StoredEpisode,
  { scenes, lacks }: DraftEpisode,
): DraftScene[] {
  if (!lacks || episode.scenes.length === 0) return scenes;
  const has = (column: (typeof lacks)[number]): boolean => !lacks.includes(column);
  const hasScenes = has('scene') || has('heading') || has('location');

  // Both sides are compared only by what the list can say.
  const keyed = (shot: DraftShot): { id?: string; key: string; text: string; shot: DraftShot } => {
    const text = textOf({
      action: has('action') ? shot.action : '',
      dialogue: has('dialogue') ? shot.dialogue : '',
    });
    return { id: shot.id, key: keyOf(text), text, shot };
  };
  const sceneKey = ({ heading }: { heading: string }, index: number): string =>
    has('heading') ? keyOf(heading) : String(index);
  const olds = boardOf(episode).map(({ scene, shots }, index) => ({
    key: sceneKey(scene, index),
    scene,
    shots: shots.map(({ id, action, dialogue }) => ({
      ...keyed({ id, action, dialogue: showDialogue(directory, dialogue) }),
      home: scene,
    })),
  }));
  const news = scenes.map((scene, index) => ({
    key: sceneKey(scene, index),
    scene,
    shots: scene.shots.map(keyed),
  }));
  const asOneScene = olds
    .slice(0, 1)
    .map((first) => ({ ...first, shots: olds.flatMap(({ shots }) => shots) }));
  const pairs = pairDrafts(hasScenes ? olds : asOneScene, news);

  function completeShot(fresh: ReturnType<typeof keyed>): DraftShot {
    const old = pairs.shots.get(fresh)?.shot;
    if (!old) return fresh.shot;
    const { action } = has('action') ? fresh.shot : old;
    const { dialogue } = has('dialogue') ? fresh.shot : old;
    return { ...fresh.shot, id: old.id, action, dialogue };
  }

  if (!hasScenes) {
    const runs: DraftScene[] = [];
    let home = episode.scenes[0];
    for (const { scene, shots } of news) {
      for (const fresh of shots) {
        const next = pairs.shots.get(fresh)?.home ?? home;
        if (next !== home || runs.length === 0)
          runs.push({ heading: next?.heading ?? scene.heading, shots: [] });
        home = next;
        runs.at(-1)?.shots.push(completeShot(fresh));
      }
    }
    return runs;
  }
  return news.map((fresh) => {
    const scene = { ...fresh.scene, shots: fresh.shots.map(completeShot) };
    const old = pairs.scenes.get(fresh);
    // A new heading, such as "INT. LOFT - DAY", does say where and when.
    if (!old || (has('heading') && old.key !== fresh.key)) return scene;
    return {
      ...scene,
      heading: has('heading') ? scene.heading : old.scene.heading,
      location: has('location') ? scene.location : undefined,
      lighting: has('lighting') ? scene.lighting : undefined,
    };
  });
}
