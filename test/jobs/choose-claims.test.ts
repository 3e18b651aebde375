import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseClaims } from '@/lib/jobs/run/choose-claims';

const LIMITS = [null, 1, 3];
const jobs = fc.array(
  fc
    .record({ workspace: fc.nat(2), work: fc.nat(2), provider: fc.constantFrom('fal', 'openai') })
    .map(({ workspace, work, provider }) => ({
      workspaceId: `ws${workspace}`,
      workId: `w${workspace}${work}`,
      provider,
      kind: 'picture',
      maxConcurrency: LIMITS[work],
      lastTurnAt: null,
    })),
  { maxLength: 30 },
);

test('claims stay within every limit, in order, and no workspace gets ahead of one that waits', () => {
  fc.assert(
    fc.property(jobs, jobs, fc.nat(8), (queued, inFlight, places) => {
      const waiting = queued.map((job, index) => ({ ...job, sequence: BigInt(index) }));
      const chosen = chooseClaims(waiting, inFlight, new Map([['fal picture', places]]));
      const count = (list, field, job) =>
        list.filter(
          (one) => one[field] === job[field] && (field === 'workId' || one.provider === 'fal'),
        ).length;
      const after = [...inFlight, ...chosen];

      expect(chosen.length).toBeLessThanOrEqual(places);
      for (const job of chosen) {
        expect(job.provider).toBe('fal');
        expect(count(after, 'workId', job)).toBeLessThanOrEqual(job.maxConcurrency ?? Infinity);
      }
      for (const left of waiting.filter((job) => job.provider === 'fal' && !chosen.includes(job))) {
        const isHeldByItsWork = count(after, 'workId', left) >= (left.maxConcurrency ?? Infinity);
        if (isHeldByItsWork) continue;
        expect(chosen).toHaveLength(places);
        for (const job of chosen) {
          expect(count(after, 'workspaceId', job)).toBeLessThanOrEqual(
            count(after, 'workspaceId', left) + 1,
          );
          if (job.workspaceId === left.workspaceId)
            expect(job.sequence).toBeLessThan(left.sequence);
        }
      }
    }),
    { seed: 6, numRuns: 500 },
  );
});
