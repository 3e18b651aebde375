import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/client/format';

interface Figure {
  label: string;
  credits: number | undefined;
  note?: string;
}

/** Amounts of credits, side by side. */
export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-3">
      {figures.map(({ label, credits, note }) => (
        <div key={label} className="grow basis-32 card p-4">
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd className="mt-1 text-2xl font-semibold tracking-tight tabular-nums">
            {credits === undefined ? '…' : formatNumber(credits)}
          </dd>
          {note && <dd className="mt-1 text-[13px] text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
