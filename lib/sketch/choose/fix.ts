import { isDeepStrictEqual } from 'node:util';
import type { Look } from '../look';
import type { Content, Shot } from '../subject';
import type { FollowedInFix } from './followed';
import { lookOf } from './shot';

/** Whoever is already the right person keeps their place. The others are replaced in order. */
function recast(actors: Shot['cast'], looks: Look[]): Shot['cast'] {
  const left = [...looks];
  const matched = actors.map(({ look }) => {
    const index = left.findIndex(({ person }) => isDeepStrictEqual(person, look.person));
    return index < 0 ? undefined : left.splice(index, 1)[0];
  });
  return actors.map((actor, at) => ({ ...actor, look: matched[at] ?? left.shift() ?? actor.look }));
}

/** The same picture, with each person as their reference shows them. */
export function fixContent(followed: FollowedInFix): Content {
  if (followed.kind === 'fix sheet') {
    const { parent, face = parent, dressed = parent } = followed;
    return { ...parent, look: { ...dressed.look, person: face.look.person } };
  }
  const { parent, frame, cast } = followed;
  const looks = cast.map((shown, index) => lookOf(frame.cast[index]!, shown));
  return { shot: { ...parent.shot, cast: recast(parent.shot.cast, looks) } };
}
