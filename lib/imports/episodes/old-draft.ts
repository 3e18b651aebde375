import type { Directory } from '@/lib/flows/episodes/directory';
import { showDialogue } from '@/lib/flows/episodes/stored-dialogue';
import { boardOf, type StoredEpisode, type StoredShot } from '@/lib/flows/episodes/stored-episode';
import { wordingDigest } from '@/lib/platform/ids';
import type { OldScene } from './merge-draft';

export const keyOf = (text: string): string =>
  wordingDigest(text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"'));

export const textOf = ({ action, dialogue }: { action: string; dialogue: string }): string =>
  `${action}\n${dialogue}`.trim();

export const shownText = (directory: Directory, { action, dialogue }: StoredShot): string =>
  textOf({ action, dialogue: showDialogue(directory, dialogue) });

/** The board itself, for a file that replaces it. */
export function boardAsDraft(directory: Directory, episode: StoredEpisode): OldScene[] {
  return boardOf(episode).map(({ scene, shots }) => ({
    id: scene.id,
    key: keyOf(scene.heading),
    shots: shots.map((shot) => {
      const text = shownText(directory, shot);
      return { id: shot.id, key: keyOf(text), text };
    }),
  }));
}

/** For the episode's `draft`: a line for each scene, as `scene:key shot:key shot:key`. */
export function rememberDraft(scenes: OldScene[]): string[] {
  return scenes.map((scene) =>
    [scene, ...scene.shots].map(({ id, key }) => `${id}:${key}`).join(' '),
  );
}

/** The script that was last imported into the episode, or else its board. */
export function recallDraft(directory: Directory, episode: StoredEpisode): OldScene[] {
  const board = boardAsDraft(directory, episode);
  if (episode.draft.length === 0) return board;
  const texts = new Map(board.flatMap(({ shots }) => shots.map(({ id, text }) => [id, text])));
  return episode.draft.flatMap((line) => {
    const [scene, ...shots] = line.split(' ').map((part) => {
      const [id = '', key = ''] = part.split(':');
      return { id, key, text: texts.get(id) ?? '' };
    });
    return scene ? { ...scene, shots } : [];
  });
}
