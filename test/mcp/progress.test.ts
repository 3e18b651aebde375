import { expect, onTestFinished, test, vi } from 'vitest';
import { reportProgress } from '@/lib/mcp/progress';

test('progress always grows, is whole when a picture has come, and never passes its total', () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const sent = [];
  const notify = async ({ params }) => void sent.push(params.progress);
  const progress = reportProgress({ _meta: { progressToken: 0 }, notify });
  for (const done of [0, 0, 1, 2]) {
    progress.update(done, 2, 'Drawing');
    vi.advanceTimersByTime(4000);
  }
  progress.stop();
  expect(sent).toEqual([...new Set(sent)].sort());
  expect(sent.filter(Number.isInteger)).toEqual([0, 1, 2]);
  expect(sent.at(-1)).toBe(2);
});
