import type { ReactNode } from 'react';
import { formatWait } from '@/lib/client/budget-words';
import { formatMoment } from '@/lib/client/format';
import { useNow } from '@/lib/client/use-now';

export function ResetTime({ time }: { time: string | undefined }): ReactNode {
  const now = useNow(30_000);
  if (!time) return 'never resets';
  return (
    <time dateTime={time} title={formatMoment(time)}>
      resets {formatWait(time, now)}
    </time>
  );
}
