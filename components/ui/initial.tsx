import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Stands in for a picture, beside the name itself. */
export function Initial({ name, className }: { name: string; className: string }): ReactNode {
  // By code point, so that an emoji is not cut in half.
  const [first] = name;
  return (
    <span
      aria-hidden
      className={clsx(
        'grid shrink-0 place-items-center font-semibold text-muted uppercase',
        className,
      )}
    >
      {first}
    </span>
  );
}
