import { laneKey } from '@/lib/providers/pauses';
import type { Job } from '@/prisma/client/client';

export type InFlight = Pick<Job, 'workspaceId' | 'workId' | 'provider' | 'kind'>;

export interface Waiting extends InFlight, Pick<Job, 'sequence'> {
  /** The most jobs of its work that may be at providers at once. */
  maxConcurrency: number | null;
  /** When its workspace last had a turn. */
  lastTurnAt: Date | null;
}

/**
 * Fills each lane's room, one job at a time: the oldest of the workspace that has the fewest
 * there and has waited longest for a turn.
 */
export function chooseClaims<Queued extends Waiting>(
  waiting: Queued[],
  inFlight: InFlight[],
  room: Map<string, number>,
): Queued[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.get(key) ?? 0;
  const share = (job: InFlight): string => `${job.workspaceId} ${laneKey(job)}`;
  const add = (...keys: string[]): void => keys.forEach((key) => counts.set(key, count(key) + 1));
  for (const job of inFlight) add(job.workId, share(job));

  const mayGo = (job: Queued): boolean =>
    count(laneKey(job)) < (room.get(laneKey(job)) ?? 0) &&
    count(job.workId) < (job.maxConcurrency ?? Infinity);
  const lastTurn = ({ lastTurnAt }: Queued): number => lastTurnAt?.getTime() ?? 0;
  const ahead = (a: Queued, b: Queued): number =>
    count(share(a)) - count(share(b)) ||
    lastTurn(a) - lastTurn(b) ||
    Number(a.sequence - b.sequence);

  const chosen: Queued[] = [];
  let left = waiting.filter(mayGo);
  while (left.length > 0) {
    const next = left.reduce((best, job) => (ahead(job, best) < 0 ? job : best));
    chosen.push(next);
    add(laneKey(next), next.workId, share(next));
    left = left.filter((job) => job !== next && mayGo(job));
  }
  return chosen;
}
