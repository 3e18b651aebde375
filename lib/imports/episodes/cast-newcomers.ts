import { MAX_IN_A_SHOT } from '@/lib/rules/limits';
import type { Merged } from '../merge/merge-draft';
import {
  isSame,
  shotsOf,
  textOf,
  type BaseScene,
  type BaseShot,
  type FileScene,
} from '../merge/outline';
import type { NamedIn } from '../merge/restage';

/**
 * A merge leaves the cast of a shot alone while its words stay. Someone who is accepted only now was
 * not there to be cast when those words came, so they join the shots that they would have been in.
 */
export function castNewcomers(
  merged: Merged,
  file: FileScene[],
  newcomers: string[],
  namedIn: NamedIn,
): Merged {
  if (newcomers.length === 0) return merged;
  const [inFile, isNew] = [shotsOf(file), new Set(newcomers)];
  const sides = new Map(
    shotsOf(merged.base.scenes).map((base, index) => [base.id, { base, file: inFile[index] }]),
  );

  function withNewcomers<Shot extends BaseShot>(shot: Shot): Shot {
    const { id, cast, action = '', dialogue = '' } = shot;
    const { base, file } = sides.get(id) ?? {};
    // The shot keeps its camera, so it gains no listener.
    const staged = (file?.staged.cast ?? []).filter(
      ({ name }) => !file?.listeners?.includes(name) || cast?.some((one) => one.name === name),
    );
    const missing = staged.filter(
      ({ name }) => isNew.has(name) && !cast?.some((one) => one.name === name),
    );
    if (!base || !cast || missing.length === 0) return shot;
    if (textOf(shot) === textOf(base) && isSame(cast, base.cast)) {
      const dressed = staged.map((worn) => cast.find(({ name }) => name === worn.name) ?? worn);
      return { ...shot, cast: dressed };
    }
    // Someone has edited the shot, so nobody leaves it, and only those whom it still names join.
    const named = namedIn({ action, dialogue });
    const added = missing.filter(({ name }) => named.has(name));
    return { ...shot, cast: [...cast, ...added].slice(0, MAX_IN_A_SHOT) };
  }
  const recast = <Scene extends BaseScene>(scenes: Scene[]): Scene[] =>
    scenes.map((scene) => ({ ...scene, shots: scene.shots.map(withNewcomers) }));
  return {
    ...merged,
    board: recast(merged.board),
    base: { ...merged.base, scenes: recast(merged.base.scenes) },
  };
}
