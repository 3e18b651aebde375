import {
  boardOf,
  inStoredOrder,
  startScene,
  startShot,
  type StoredEpisode,
  type StoredScene,
  type StoredShot,
} from '@/lib/flows/episodes/stored-episode';
import { movedIds } from '@/lib/flows/versions/edits';
import { keyOf } from './old-draft';
import { pairDrafts, type KeyedScene, type KeyedShot } from './pair-drafts';

/** The draft that the board was made from. Its ids may have been deleted there since. */
export interface OldScene extends KeyedScene<KeyedShot & { id: string }> {
  id: string;
}

export interface NewShot extends KeyedShot {
  /** `before` is the board's shot, or a blank one where `change` is `added`. */
  store: (
    before: StoredShot,
    scene: StoredScene,
    change: 'added' | 'changed' | 'kept',
  ) => StoredShot;
}

export interface NewScene extends KeyedScene<NewShot> {
  store: (before: StoredScene, isChanged: boolean) => StoredScene;
}

export interface Merged extends Pick<StoredEpisode, 'scenes' | 'shots'> {
  /** The new draft with its ids, which is the old one of the next merge. */
  draft: OldScene[];
}

/** Those of `before` that `after` still has in their old order. */
function unmoved(after: string[], before: string[]): Set<string> {
  const [had, moved] = [new Set(before), new Set(movedIds({ before, after }))];
  return new Set(after.filter((id) => had.has(id) && !moved.has(id)));
}

/** Whether `host` says all that `part` does, as it would after the two were joined. */
function holds(host: StoredShot, part: StoredShot): boolean {
  const within = (whole: string, words: string, gap: string): boolean =>
    !words || (gap + whole + gap).includes(gap + words + gap);
  return within(host.action, part.action, ' ') && within(host.dialogue, part.dialogue, '\n');
}

/** What is new or has moved, under the id of whatever it follows. */
class Followers<Part> extends Map<string, Part[]> {
  add(anchor: string, part: Part): void {
    if (!this.get(anchor)?.push(part)) this.set(anchor, [part]);
  }

  /** `staying` in their order, each with those that follow it. */
  weave(start: string, staying: (Part & { id: string })[]): Part[] {
    return [
      ...(this.get(start) ?? []),
      ...staying.flatMap((one) => [one, ...(this.get(one.id) ?? [])]),
    ];
  }
}

/**
 * Does to the board what the writer did to the draft, and no more. Shots that people have added,
 * reworded, moved or deleted there stay so, unless the new draft changes those very shots.
 * One that was joined to another comes back when that other loses the words of both.
 */
export function mergeDraft(current: StoredEpisode, olds: OldScene[], news: NewScene[]): Merged {
  const pairs = pairDrafts(olds, news);
  const scenes = new Map(current.scenes.map((scene) => [scene.id, scene]));
  const shots = new Map(current.shots.map((shot) => [shot.id, shot]));
  // Of the old draft's, only those that are met below in their old order stay where they are.
  const leaving = new Set(olds.flatMap((scene) => scene.shots.map(({ id }) => id)));
  const [movedScenes, placedShots] = [new Followers<StoredScene>(), new Followers<StoredShot>()];
  const [placed, inDraft] = [new Set<string>(), new Set<string>()];
  const steadyScenes = unmoved(
    news.flatMap((fresh) => pairs.scenes.get(fresh)?.id ?? []),
    olds.map(({ id }) => id),
  );
  const kept = new Set([...pairs.shots].flatMap(([one, was]) => (one.key === was.key ? was : [])));
  // Edited on the board, and about to be overwritten or removed.
  const losing = olds
    .flatMap((scene) => scene.shots)
    .flatMap((was) =>
      kept.has(was) || was.key === keyOf(was.text) ? [] : (shots.get(was.id) ?? []),
    );

  function mergeShots(
    fresh: NewScene,
    old: OldScene | undefined,
    scene: StoredScene,
  ): OldScene['shots'] {
    const steady = unmoved(
      fresh.shots.flatMap((one) => pairs.shots.get(one)?.id ?? []),
      old?.shots.map(({ id }) => id) ?? [],
    );
    let anchor = scene.id;
    return fresh.shots.map((one) => {
      const was = pairs.shots.get(one);
      const before = was && shots.get(was.id);
      const change = !before ? 'added' : kept.has(was) ? 'kept' : 'changed';
      const shot = one.store(before ?? startShot(), scene, change);
      if (was && !before && !losing.some((host) => holds(host, shot))) return was;
      shots.set(shot.id, shot);
      if (steady.has(shot.id)) leaving.delete((anchor = shot.id));
      else placedShots.add(anchor, shot);
      return { ...one, id: shot.id };
    });
  }

  let anchor = '';
  const draft = news.map((fresh): OldScene => {
    const old = pairs.scenes.get(fresh);
    const before = old && scenes.get(old.id);
    const scene = fresh.store(
      before ?? { ...startScene(), ...(old && { id: old.id }) },
      !before || old.key !== fresh.key,
    );
    const merged = mergeShots(fresh, old, scene);
    scenes.set(scene.id, scene);
    inDraft.add(scene.id);
    if (before && steadyScenes.has(scene.id)) anchor = scene.id;
    // One that was deleted on the board comes back only to hold new shots.
    else if (before || !old || placedShots.has(scene.id)) {
      placed.add(scene.id);
      movedScenes.add(anchor, scene);
    }
    return { id: scene.id, key: fresh.key, shots: merged };
  });

  const board = new Map(boardOf(current).map((one) => [one.scene.id, one.shots]));
  const cut = new Set(olds.flatMap(({ id }) => (inDraft.has(id) ? [] : id)));
  const staying = current.scenes.flatMap(({ id }) =>
    placed.has(id) ? [] : (scenes.get(id) ?? []),
  );
  const arranged = movedScenes.weave('', staying).flatMap((scene) => {
    const own = (board.get(scene.id) ?? []).flatMap(({ id }) =>
      leaving.has(id) ? [] : (shots.get(id) ?? []),
    );
    const all = placedShots.weave(scene.id, own).map((shot) => ({ ...shot, scene: scene.id }));
    return cut.has(scene.id) && all.length === 0 ? [] : { scene, all };
  });
  return {
    scenes: arranged.map(({ scene }) => scene),
    shots: inStoredOrder(arranged.flatMap(({ all }) => all)),
    draft,
  };
}
