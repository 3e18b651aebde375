import { dialogueOf, speechesOf } from '@/lib/flows/episodes/dialogue.contract';
import type { Episode, Shot } from '@/lib/flows/episodes/episode.contract';
import type { ShotPatch } from '@/lib/flows/episodes/save-episode.contract';
import { MAX_SHOT_MS, MIN_SHOT_MS } from '@/lib/platform/limits';
import type { Edit } from './episode-edits';
import { findScene, findShot } from './find-shot';

/** A place in a scene: after that shot, or else first. */
export interface Slot {
  sceneId: string;
  afterId?: string;
}

export function changeShot(id: string, change: (shot: Shot) => ShotPatch): Edit {
  return (episode) => {
    const found = findShot(episode, id);
    return found && { shots: [{ ...change(found.shot), id }] };
  };
}

/** A candidate as the board showed it, beside the frame that the shot had then, if any. */
export interface Offer {
  shotId: string;
  uri: string;
  replacedUri: string;
}

/** A frame that someone has kept since the offer was shown stays. */
export function keepOffers(offers: Offer[]): Edit {
  return ({ scenes }) => {
    const frames = new Map(
      scenes.flatMap(({ shots }) => shots.map((one) => [one.id, one.frameUri])),
    );
    const shots = offers
      .filter(({ shotId, replacedUri }) => frames.get(shotId) === replacedUri)
      .map(({ shotId, uri }) => ({ id: shotId, frameUri: uri }));
    return shots.length > 0 ? { shots } : undefined;
  };
}

/** It starts with the cast of the shot before it, who are most likely still there. */
export function addShot(sceneId: string, afterId?: string): Edit {
  return (episode) => {
    const scene = findShot(episode, afterId)?.scene ?? findScene(episode, sceneId);
    const previous = scene?.shots.find(({ id }) => id === afterId) ?? scene?.shots.at(-1);
    const shot = { afterId: previous?.id, cast: previous?.cast ?? [] };
    return scene && { scenes: [{ id: scene.id, shots: [shot] }] };
  };
}

export function duplicateShot(id: string): Edit {
  return (episode) => {
    const found = findShot(episode, id);
    if (!found) return undefined;
    const { id: afterId, frameUri, frameStatus, ...copy } = found.shot;
    return { shots: [{ ...copy, afterId }] };
  };
}

function halves<Item>(items: Item[]): [Item[], Item[]] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}

/** The sentences, the speeches and the time are shared out. The frame stays with the first half. */
export function splitShot(id: string): Edit {
  return (episode) => {
    const shot = findShot(episode, id)?.shot;
    if (!shot) return undefined;
    const { camera, cast, props, prompt, leaveOut } = shot;
    const sentences = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(
      shot.action,
    );
    const [actionA, actionB] = halves(Array.from(sentences, ({ segment }) => segment));
    const [speechesA, speechesB] = halves(speechesOf(shot.dialogue));
    const firstMs = Math.max(MIN_SHOT_MS, Math.round(shot.durationMs / 2));
    return {
      shots: [
        {
          id,
          durationMs: firstMs,
          ...(actionB.length > 0 && { action: actionA.join('').trim() }),
          ...(speechesB.length > 0 && { dialogue: dialogueOf(speechesA) }),
        },
        {
          ...{ afterId: id, camera, cast, props, prompt, leaveOut },
          durationMs: Math.max(MIN_SHOT_MS, shot.durationMs - firstMs),
          action: actionB.join('').trim(),
          dialogue: dialogueOf(speechesB),
        },
      ],
    };
  };
}

function both(first: string, second: string, between: string): string {
  return [first, second].filter(Boolean).join(between);
}

/** No words are lost. Where only one can stay, as with the frame, it is the first shot's. */
export function joinShots(firstId: string, secondId: string): Edit {
  return (episode) => {
    const [a, b] = [firstId, secondId].map((id) => findShot(episode, id)?.shot);
    if (!a || !b) return undefined;
    const joined = {
      id: a.id,
      action: both(a.action, b.action, ' '),
      dialogue: both(a.dialogue, b.dialogue, '\n'),
      prompt: a.prompt === b.prompt ? a.prompt : both(a.prompt, b.prompt, '\n'),
      camera: a.camera || b.camera,
      durationMs: Math.min(MAX_SHOT_MS, a.durationMs + b.durationMs),
      cast: [...a.cast, ...b.cast.filter(({ name }) => a.cast.every((one) => one.name !== name))],
      props: [...new Set([...a.props, ...b.props])],
      layoutUri: a.layoutUri || b.layoutUri,
    };
    return { shots: [joined], remove: [b.id] };
  };
}

export function moveShot(id: string, { sceneId, afterId }: Slot): Edit {
  return (episode) => {
    const found = findShot(episode, id);
    if (!found || afterId === id) return undefined;
    const isThere =
      found.scene.id === sceneId && found.scene.shots[found.index - 1]?.id === afterId;
    return isThere ? undefined : { move: [afterId ? { id, afterId } : { id, sceneId }] };
  };
}

/** Where a shot lands that moves by some places. It stops at its scene's end, and then crosses it. */
export function slotAfterSteps(episode: Episode, id: string, steps: number): Slot | undefined {
  const found = findShot(episode, id);
  if (!found) return undefined;
  const { scene, sceneIndex, index } = found;
  const others = scene.shots.toSpliced(index, 1);
  const place = Math.min(Math.max(index + steps, 0), others.length);
  if (place !== index) return { sceneId: scene.id, afterId: others[place - 1]?.id };
  const next = episode.scenes[sceneIndex + Math.sign(steps)];
  return next && { sceneId: next.id, afterId: steps < 0 ? next.shots.at(-1)?.id : undefined };
}

/** For a shot, or a scene with its shots. */
export function remove(id: string): Edit {
  return (episode) => (findShot(episode, id) || findScene(episode, id)) && { remove: [id] };
}
