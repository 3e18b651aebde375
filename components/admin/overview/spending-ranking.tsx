import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import type { SpendingView } from './spending-view';

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className="size-2.5 shrink-0 rounded-xs" style={{ background: colour }} />;
}

/** The chart's legend, with every group's sum. */
export function SpendingRanking({ view }: { view: SpendingView }): ReactNode {
  return (
    <div className="flex max-h-88 flex-col tabular-nums max-md:border-t md:border-l">
      <ol aria-label="Largest first" className="flex-1 overflow-y-auto p-2">
        {view.groups.map(({ label, colour, netCredits, filters }, rank) => (
          <li key={rank}>
            <Link
              href={paths.ledger(filters)}
              title={label}
              className="flex h-9 items-center gap-2.5 rounded-lg px-2.5 -outline-offset-2 hover:bg-well"
            >
              <Swatch colour={colour} />
              <bdi className="truncate">{label}</bdi>{' '}
              <span className="ml-auto shrink-0">{formatNumber(netCredits)}</span>
            </Link>
          </li>
        ))}
      </ol>
      <p className="flex justify-between border-t px-4.5 py-3 font-medium">
        Total <span>{formatNumber(view.total.netCredits)}</span>
      </p>
    </div>
  );
}
