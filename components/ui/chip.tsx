import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const TONES = { plain: '', accent: 'text-accent-ink', warning: 'text-warning' };

/** A label that lies on a picture, and so needs a solid ground. */
export function Chip({
  tone = 'plain',
  ...props
}: ComponentProps<'span'> & { tone?: keyof typeof TONES }): ReactNode {
  return (
    <span
      {...props}
      className={clsx(
        'flex h-6 items-center gap-1 rounded-md border bg-raised px-1.5 text-xs font-medium [&_svg]:size-3.5',
        TONES[tone],
      )}
    />
  );
}
