import { Progress } from 'radix-ui';
import type { ReactNode } from 'react';

interface ProgressBarProps {
  label: string;
  value: number;
  max: number;
}

export function ProgressBar({ label, value, max }: ProgressBarProps): ReactNode {
  return (
    <Progress.Root
      aria-label={label}
      value={value}
      max={max}
      className="h-1.5 min-w-24 flex-1 overflow-hidden rounded-full bg-line"
    >
      <Progress.Indicator
        className="h-full bg-accent transition-[width]"
        style={{ width: `${(100 * value) / max}%` }}
      />
    </Progress.Root>
  );
}
