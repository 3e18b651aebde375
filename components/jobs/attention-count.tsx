import type { ReactNode } from 'react';
import { useAttention } from './use-attention';

export function AttentionCount(): ReactNode {
  const { jobs, pages } = useAttention();
  if (jobs.length === 0) return null;
  return (
    <span className="ml-auto min-w-5 rounded-full bg-warning px-1.5 text-center text-xs leading-5 font-semibold text-canvas tabular-nums">
      {jobs.length}
      {pages.hasNextPage && '+'}
      <span className="sr-only"> to look at</span>
    </span>
  );
}

export function AttentionDot(): ReactNode {
  if (useAttention().jobs.length === 0) return null;
  return <span className="absolute top-1 right-1 size-2 rounded-full bg-warning" />;
}
