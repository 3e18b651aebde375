import clsx from 'clsx';
import type { ReactNode } from 'react';

interface SkeletonProps {
  /** The layout of the content that is on its way. */
  className?: string;
  /** The size of each of its blocks. */
  block: string;
  count?: number;
}

export function Skeleton({ className, block, count = 1 }: SkeletonProps): ReactNode {
  return (
    <div role="status" aria-label="Loading" className={className}>
      {Array.from({ length: count }, (_, index) => (
        <div key={index} className={clsx('animate-pulse rounded-xl bg-well', block)} />
      ))}
    </div>
  );
}
