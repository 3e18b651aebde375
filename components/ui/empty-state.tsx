import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** A screen that has nothing else makes this its first heading. */
  heading?: 'h1' | 'h2' | 'h3';
  actions?: ReactNode;
  children: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  heading: Heading = 'h2',
  actions,
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-xl border border-dashed border-edge px-6 py-16 text-center">
      <span className="grid size-12 place-items-center rounded-xl bg-well text-muted">
        <Icon className="size-6" strokeWidth={1.5} />
      </span>
      <Heading className="mt-4 text-base font-semibold">{title}</Heading>
      <p className="mt-1.5 max-w-sm leading-relaxed text-pretty text-muted">{children}</p>
      {actions && <div className="mt-6 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
