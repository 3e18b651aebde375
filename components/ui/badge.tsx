import clsx from 'clsx';
import type { ReactNode } from 'react';

const TONES = {
  plain: 'bg-well text-muted',
  accent: 'bg-accent/12 text-accent-ink',
  warning: 'bg-warning/12 text-warning',
  danger: 'bg-danger/10 text-danger',
};

interface BadgeProps {
  tone?: keyof typeof TONES;
  children: ReactNode;
}

export function Badge({ tone = 'plain', children }: BadgeProps): ReactNode {
  return (
    <span className={clsx('shrink-0 rounded-md px-1.5 py-0.5 text-xs font-medium', TONES[tone])}>
      {children}
    </span>
  );
}
