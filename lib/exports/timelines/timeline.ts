import type { Size } from '../episodes/board';
import type { Clip, Rate } from './cut';

export interface Still extends Size {
  /** From the timeline's own file, in letters that a URL need not escape. */
  path: string;
}

export interface Sound {
  path: string;
  /** The whole frames that the file fills. */
  length: number;
}

/** What a timeline's file says, in whichever format. */
export interface Timeline extends Size {
  series: string;
  title: string;
  rate: Rate;
  /** In frames. */
  length: number;
  clips: (Clip & { still: Still })[];
  sound?: Sound;
}

/** What an editor reads about a shot. */
export function noteOf({ shot }: Clip): string {
  return [shot.camera, shot.action, shot.dialogue].filter(Boolean).join('\n');
}

/** The heading of the scene that starts with this clip. */
export function sceneStartedBy({ scene, shot }: Clip): string {
  return scene.shots[0] === shot ? scene.heading : '';
}
