import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { Select } from '@/components/ui/field';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { usePages } from '@/lib/client/use-operation';
import { tellApart } from '@/lib/rules/names';
import { ChargeRow, GroupRow } from './charge-rows';

const PAGE_SIZE = 10;

const GROUPS = [
  { value: 'series', label: 'Series' },
  { value: 'member', label: 'Member' },
  { value: 'key', label: 'Key' },
  { value: 'model', label: 'Model' },
  { value: 'provider', label: 'Provider' },
  { value: 'jobKind', label: 'Job kind' },
  { value: 'day', label: 'Day (UTC)' },
] as const;

export function Charges(): ReactNode {
  const chosen = useSearchParams().get('groupBy');
  const groupBy = GROUPS.find(({ value }) => value === chosen)?.value;
  return (
    <>
      <div className="sm:w-52">
        <Select
          label="Group by"
          value={groupBy ?? ''}
          onChange={({ target: { value } }) =>
            history.pushState(null, '', value ? `?groupBy=${value}` : paths.credits)
          }
        >
          <option value="">Nothing</option>
          {GROUPS.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </div>
      <ChargeList groupBy={groupBy} />
    </>
  );
}

function ChargeList({ groupBy }: { groupBy?: (typeof GROUPS)[number]['value'] }): ReactNode {
  const pages = usePages('list_charges', { groupBy, limit: PAGE_SIZE });
  if (pages.isPending) return <Skeleton className="flex flex-col gap-px" block="h-17" count={3} />;
  if (!pages.data) return <LoadFailure what="the charges" query={pages} />;
  const rows = pages.data.pages.flatMap((page) => page.charges);
  const charges = groupBy ? tellApart(rows, 'label', ({ id }) => id ?? 'none') : rows;
  const totalCredits = pages.data.pages[0]?.totalCredits ?? 0;
  if (charges.length === 0) {
    return (
      <p className="card p-6 text-center text-muted">
        No charges yet. A job is charged when its result has arrived.
      </p>
    );
  }
  return (
    <div>
      <div className="card">
        <ul aria-label="Charges" className="divide-y">
          {charges.map((charge) =>
            groupBy ? (
              <GroupRow key={charge.id ?? ''} group={charge} totalCredits={totalCredits} />
            ) : (
              <ChargeRow key={charge.number} charge={charge} />
            ),
          )}
        </ul>
        <p className="flex justify-between gap-3 border-t px-4 py-3 font-medium tabular-nums">
          All charges, less refunds <span>{countOf(totalCredits, 'credit')}</span>
        </p>
      </div>
      <ShowMore pages={pages} />
    </div>
  );
}
