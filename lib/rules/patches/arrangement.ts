import { invalidField } from '../errors';
import type { Move } from './apply-patch';
import { requireEntryId, takenId } from './entry-id';
import type { Conflict } from './merge-fields';
import { noSuchPart } from './missing';
import { movedIds } from './order';
import {
  startScene,
  startShot,
  type StoredEpisode,
  type StoredScene,
  type StoredShot,
} from './stored-episode';

/** Puts a scene or a shot after another, or else first: in `sceneId`, if given. */
export interface PartMove {
  id: string;
  afterId?: string;
  sceneId?: string;
}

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
  readonly #newIds: Set<string>;

  constructor(
    current: StoredEpisode,
    readonly base: StoredEpisode,
    /** The save is a whole episode sent back, whose order counts. */
    readonly isEcho: boolean,
    newIds: string[] = [],
  ) {
    this.scenes = new Map([...current.scenes, ...base.scenes].map((one) => [one.id, one]));
    this.shots = new Map([...current.shots, ...base.shots].map((one) => [one.id, one]));
    this.#sceneNow = new Map([...base.shots, ...current.shots].map((one) => [one.id, one.scene]));
    this.#newIds = new Set(newIds);
    const taken = newIds.find((id) => this.scenes.has(id) || this.shots.has(id));
    if (taken) throw takenId(taken);
  }

  /** Whether a scene or a shot that is listed with this id has yet to be added. */
  isNew(id: string | undefined): boolean {
    return !id || this.#newIds.has(id);
  }

  /** Adds a scene unless it is known, and returns its id. */
  admitScene(id: string | undefined): string {
    if (id && !this.#newIds.delete(id)) return this.scene(id).id;
    const scene = startScene(id ? requireEntryId('scene', id) : undefined);
    this.added.scenes.push(scene);
    this.scenes.set(scene.id, scene);
    return scene.id;
  }

  /** Adds a shot unless it is known, and returns its id. */
  admitShot(id: string | undefined): string {
    if (id && !this.#newIds.delete(id)) return this.shot(id).id;
    const shot = startShot(id ? requireEntryId('shot', id) : undefined);
    this.added.shots.push(shot);
    this.shots.set(shot.id, shot);
    return shot.id;
  }

  scene(id: string): StoredScene {
    const scene = this.scenes.get(id);
    if (!scene) throw noSuchPart(id, 'scene');
    return scene;
  }

  shot(id: string): StoredShot {
    const shot = this.shots.get(id);
    if (!shot) throw noSuchPart(id, 'shot');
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

  move({ id, afterId, sceneId }: PartMove): void {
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
