'use client';

import type { ReactNode } from 'react';
import { formatAge } from '@/lib/client/format';
import { useNow } from '@/lib/client/use-now';

export function Age({ time }: { time: string }): ReactNode {
  const now = useNow(30_000);
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {formatAge(time, now)}
    </time>
  );
}
