import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}

/** A part of a settings-like screen: what it is on the left, its controls on the right. */
export function Section({ title, description, children }: SectionProps): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-x-12 gap-y-4 border-t py-8 md:grid-cols-[14rem_minmax(0,1fr)]">
      <div>
        <h2 className="font-semibold">{title}</h2>
        {description && (
          <p className="mt-1 text-[13px] leading-5 text-pretty text-muted">{description}</p>
        )}
      </div>
      <div className="flex flex-col gap-5">{children}</div>
    </section>
  );
}
