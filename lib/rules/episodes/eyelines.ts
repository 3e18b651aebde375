import type { Presence } from '../presence/track-scene';
import type { Side } from './sides';

/** Where someone is in a frame, and where they look. */
export interface Eyeline {
  name: string;
  /** Absent for those between the outer two. */
  side?: Side;
  /** Absent in company, for someone who attends to nobody. */
  faces?: Side;
  /** Whom they speak or listen to, in the frame or not. */
  looksAt: string[];
}

/** Puts names in their scene's order, from screen left to right. */
export type Order = (names: string[]) => string[];

export const opposite = (side: Side): Side => (side === 'left' ? 'right' : 'left');

/** The two who are in most shots. A newcomer's shot or two then turns nobody else around. */
export function leadsOf(shots: Pick<Presence, 'cast'>[]): string[] {
  const counts = new Map<string, number>();
  for (const name of shots.flatMap(({ cast }) => cast))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 2)
    .map(([name]) => name);
}

function attendedBy(name: string, { speeches, present }: Presence): string[] {
  const own = speeches.find(({ speaker, isSeen }) => speaker === name && isSeen);
  if (own) return own.to.filter((one) => one !== name && present.includes(one));
  const heard = speeches.find(({ speaker }) => speaker !== name && present.includes(speaker));
  return heard ? [heard.speaker] : [];
}

export interface SceneLine {
  order: Order;
  leads: string[];
  flipped: boolean;
}

/** For the cast of a shot, from screen left to right. */
export function eyelinesOf({ order, leads, flipped }: SceneLine, shot: Presence): Eyeline[] {
  const row = order(shot.cast);
  /** Undefined where they are on both sides. */
  const toward = (name: string, others: string[]): Side | undefined => {
    if (others.length === 0) return undefined;
    const all = order([name, ...others]);
    if (all[0] === name) return 'right';
    return all.at(-1) === name ? 'left' : undefined;
  };
  return row.map((name, at) => {
    const looksAt = attendedBy(name, shot);
    const faces = toward(name, looksAt);
    if (row.length > 1) {
      const side = at === 0 ? 'left' : at === row.length - 1 ? 'right' : undefined;
      return { name, side, faces, looksAt };
    }
    const named = shot.references.flatMap(({ names }) => names);
    const partner = [...looksAt, ...named.filter((one) => shot.present.includes(one)), ...leads]
      .filter((one) => one !== name)
      .slice(0, 1);
    const turned = faces ?? toward(name, partner) ?? (flipped ? 'left' : 'right');
    return { name, side: opposite(turned), faces: turned, looksAt };
  });
}
