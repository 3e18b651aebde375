import type { ReactNode } from 'react';

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="mt-1 divide-y border-t text-[13px]">{children}</dl>;
}

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[6rem_minmax(0,1fr)] items-baseline py-2">
      <dt className="text-muted">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
