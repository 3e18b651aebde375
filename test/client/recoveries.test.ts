import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Recoveries } from '@/lib/client/recoveries';
import { refusal } from './fixtures';

const inspectionOf = (jobId: string) => ({
  job: { jobId, workId: 'work_a', status: 'failed', version: 3 },
  catalogVersion: 7,
  skills: ['recovery'],
  actions: [{ operation: 'retry', priceCredits: 5 }],
});
const send = vi.fn();
const notify = vi.fn();
let recoveries: Recoveries;

beforeEach(() => {
  vi.useFakeTimers();
  send.mockReset().mockResolvedValue({ job: {} });
  notify.mockReset();
  recoveries = new Recoveries({ send, notify, showJobs: async () => {} });
});
afterEach(() => vi.useRealTimers());

describe('a recovery', () => {
  it('ignores a double tap that lands on the next job, and not a later tap', async () => {
    await recoveries.start(inspectionOf('j_a'), 'retry');
    await recoveries.start(inspectionOf('j_b'), 'retry');
    expect(send.mock.calls).toMatchObject([[{ maxCredits: 5 }]]);
    vi.advanceTimersByTime(1_000);
    await recoveries.start(inspectionOf('j_b'), 'retry');
    expect(new Set(send.mock.calls.map(([{ request_key }]) => request_key)).size).toBe(2);
  });

  it.each(['job_changed', 'catalog_changed'] as const)('stops and says so on %s', async (code) => {
    send.mockRejectedValue(refusal(code));
    await recoveries.start(inspectionOf('j_a'), 'retry');
    expect(send).toHaveBeenCalledOnce();
    expect(notify).toHaveBeenCalledWith(
      'j_a',
      expect.stringContaining('nothing was done or bought'),
    );
    expect(recoveries.all()).toEqual([]);
  });
});
