import { invalidField } from '@/lib/platform/errors';
import type { Move } from '../apply-save';
import type { Conflict } from '../merge-fields';
import { movedIds } from '../versions/edits';
import { noSuchPart } from './load-episode';
import type { EpisodePatch } from './save-episode.contract';
import {
  startScene,
  startShot,
  type StoredEpisode,
  type StoredScene,
  type StoredShot,
} from './stored-episode';

interface Listed {
  id: string;
  afterId?: string;
}

/** What a save adds to a board, and where it puts things. */
export class Arrangement {
  readonly added = { scenes: [] as StoredScene[], shots: [] as StoredShot[] };
  readonly moves: Move[] = [];
  readonly conflicts: Conflict[] = [];
  /** The scene of each shot that this save puts somewhere. */
  readonly placed = new Map<string, string>();
  /** As the caller saw them, or else as they are now, or else blank. */
  readonly scenes: Map<string, StoredScene>;
  readonly shots: Map<string, StoredShot>;
  readonly #sceneNow: Map<string, string>;

  constructor(
    current: StoredEpisode,
    readonly base: StoredEpisode,
    /** The save is a whole episode sent back, whose order counts. */
    readonly isEcho: boolean,
  ) {
    this.scenes = new Map([...current.scenes, ...base.scenes].map((one) => [one.id, one]));
    this.shots = new Map([...current.shots, ...base.shots].map((one) => [one.id, one]));
    this.#sceneNow = new Map([...base.shots, ...current.shots].map((one) => [one.id, one.scene]));
  }

  /** The scene with this id, or a new one. */
  scene(id: string | undefined): StoredScene {
    const scene = id ? this.scenes.get(id) : startScene();
    if (!scene) throw noSuchPart(id ?? '', 'scene');
    if (!id) this.added.scenes.push(scene);
    this.scenes.set(scene.id, scene);
    return scene;
  }

  /** The shot with this id, or a new one. */
  shot(id: string | undefined): StoredShot {
    const shot = id ? this.shots.get(id) : startShot();
    if (!shot) throw noSuchPart(id ?? '', 'shot');
    if (!id) this.added.shots.push(shot);
    this.shots.set(shot.id, shot);
    return shot;
  }

  sceneOf(shotId: string): string {
    const scene = this.placed.get(shotId) ?? this.#sceneNow.get(shotId);
    if (!scene) throw noSuchPart(shotId, 'shot');
    return scene;
  }

  listScenes(listed: Listed[]): void {
    const seen = this.base.scenes.map(({ id }) => id);
    const added = new Set(this.added.scenes.map(({ id }) => id));
    // One scene that was read alone says nothing of those before it.
    const ids = new Set(listed.map(({ id }) => id));
    const before = seen[seen.findIndex((id) => ids.has(id)) - 1];
    for (const move of this.#movesOf(listed, seen, (id) => added.has(id), before)) {
      if (move.afterId) this.scene(move.afterId);
      this.moves.push(move);
    }
  }

  /** `seen` holds the scene's shots as the caller saw them. */
  listShots(sceneId: string, listed: Listed[], seen: string[]): void {
    const arrives = (id: string): boolean => this.shot(id).scene !== sceneId;
    for (const move of this.#movesOf(listed, seen, arrives)) this.#put(move, sceneId);
  }

  move({ id, afterId, sceneId }: NonNullable<EpisodePatch['move']>[number]): void {
    if (this.scenes.has(id)) {
      if (afterId) this.scene(afterId);
      this.moves.push({ id, afterId });
    } else if (this.shots.has(id)) {
      this.#put({ id, afterId }, sceneId ? this.scene(sceneId).id : this.sceneOf(afterId ?? id));
    } else throw noSuchPart(id);
  }

  #put(move: Move, sceneId: string): void {
    const { afterId } = move;
    if (afterId && this.sceneOf(afterId) !== sceneId) {
      if (this.placed.has(afterId) || this.shot(afterId).scene !== sceneId)
        throw invalidField('afterId', `${afterId} is a shot of another scene`);
      // It was in this scene when the caller looked.
      this.conflicts.push({ path: `shots.${afterId}.scene`, current: this.sceneOf(afterId) });
    }
    this.placed.set(move.id, sceneId);
    this.moves.push(move);
  }

  #movesOf(
    listed: Listed[],
    seen: string[],
    arrives: (id: string) => boolean,
    before?: string,
  ): Move[] {
    const ids = listed.map(({ id }) => id);
    const places = new Map(ids.map((id, place) => [id, place]));
    const repeated = this.isEcho && ids.find((id, place) => places.get(id) !== place);
    if (repeated)
      throw invalidField(
        'scenes',
        `${repeated} is listed twice`,
        'To add a copy, leave its id out.',
      );
    const reordered = new Set(this.isEcho ? movedIds({ before: seen, after: ids }) : []);
    const followsOrder = this.isEcho && seen.some((id) => places.has(id));
    const moves: Move[] = [];
    listed.forEach(({ id, afterId }, index) => {
      const previous = ids[index - 1];
      if (afterId !== undefined) moves.push({ id, afterId: afterId || undefined });
      else if (!arrives(id) && !reordered.has(id)) return;
      else if (followsOrder) moves.push({ id, afterId: previous ?? before });
      else if (previous && moves.at(-1)?.id === previous) moves.push({ id, afterId: previous });
      else moves.push({ id, toEnd: true });
    });
    return moves;
  }
}
