import type { Job } from '@/prisma/client/client';

export type Flying = Pick<Job, 'workspaceId' | 'workId' | 'provider'>;

export interface Waiting extends Flying, Pick<Job, 'sequence'> {
  /** The most jobs of its work that may be at providers at once. */
  maxConcurrency: number | null;
  /** When its workspace last had a turn. */
  lastTurnAt: Date | null;
}

/**
 * Fills each provider's room, one job at a time: the oldest of the workspace that has the fewest
 * there and has waited longest for a turn.
 */
export function chooseClaims<Queued extends Waiting>(
  waiting: Queued[],
  flying: Flying[],
  room: Map<string, number>,
): Queued[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.get(key) ?? 0;
  const add = (key: string): number => counts.set(key, count(key) + 1).get(key) ?? 0;
  const lane = ({ workspaceId, provider }: Flying): string => `${workspaceId} ${provider}`;
  for (const job of flying) [job.workId, lane(job)].forEach(add);

  const inTurns = waiting
    .toSorted((a, b) => Number(a.sequence - b.sequence))
    .filter((job) => add(job.workId) <= (job.maxConcurrency ?? Infinity))
    .map((job) => ({ job, turn: add(lane(job)), lastTurn: job.lastTurnAt?.getTime() ?? 0 }))
    .sort((a, b) => a.turn - b.turn || a.lastTurn - b.lastTurn);
  return inTurns.flatMap(({ job }) =>
    add(job.provider) <= (room.get(job.provider) ?? 0) ? job : [],
  );
}
