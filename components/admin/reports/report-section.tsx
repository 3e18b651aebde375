import type { ReactNode } from 'react';

interface ReportSectionProps {
  title: string;
  description?: string;
  tools?: ReactNode;
  children: ReactNode;
}

export function ReportSection({
  title,
  description,
  tools,
  children,
}: ReportSectionProps): ReactNode {
  return (
    <section className="mt-9 break-inside-avoid print:mt-5">
      <div className="mb-3 flex flex-wrap items-end justify-between gap-3 print:mb-1.5">
        <div>
          <h2 className="text-base font-semibold print:text-sm">{title}</h2>
          {description && <p className="mt-0.5 text-[13px] text-muted">{description}</p>}
        </div>
        {tools}
      </div>
      {children}
    </section>
  );
}
