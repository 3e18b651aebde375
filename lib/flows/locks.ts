import { isDeepStrictEqual } from 'node:util';
import { AppError } from '@/lib/platform/errors';
import { FLOW_SHAPE, locateEntries, type Node } from './document-shape';
import type { Flow } from './flow.contract';

/** Everything that has a lock, with all that the lock covers. */
function lockables(flow: Flow): Map<string, Node> {
  const { visualStyle, styleImageUri, styleSourceImageUris, styleLocked: locked } = flow;
  const style = { name: 'The style', locked, visualStyle, styleImageUri, styleSourceImageUris };
  const entries = [...locateEntries(FLOW_SHAPE, flow)];
  return new Map([['', style], ...entries.map(([id, { entry }]): [string, Node] => [id, entry])]);
}

/** The series' own fields go by the id '', and its lock covers only some of them. */
export type IsLocked = (id: string, field?: string) => boolean;

export function lockedIn(flow: Flow): IsLocked {
  const all = lockables(flow);
  return (id, field) => {
    const covered = all.get(id);
    return covered?.locked === true && (!field || (field !== 'name' && field in covered));
  };
}

/** For an agent's save: only a signed-in person changes a lock, or anything that is locked. */
export function requireLocksRespected(current: Flow, edited: Flow): void {
  const [before, after] = [lockables(current), lockables(edited)];
  for (const id of new Set([...before.keys(), ...after.keys()])) {
    const [was, now] = [before.get(id), after.get(id)];
    if (!(was?.locked || now?.locked) || isDeepStrictEqual(was, now)) continue;
    const problem = was?.locked
      ? `${was.name} is approved and locked.`
      : 'Only a signed-in person can lock a design.';
    throw new AppError('forbidden', `${problem} Nothing was saved.`, {
      next: 'Leave it as it is, or ask your user to change the lock in the studio.',
    });
  }
}
