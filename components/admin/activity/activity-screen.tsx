'use client';

import { RotateCw, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ScreenHeading } from '@/components/shell/screen';
import { Button, LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { isMissing } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { usePages, type Pages } from '@/lib/client/use-operation';
import { ActivityFilterBar, useActivityFilters, type ChangeFilters } from './activity-filters';
import { ActivityRow } from './activity-row';

export function ActivityScreen(): ReactNode {
  const [filters, changeFilters] = useActivityFilters();
  const pages = usePages('list_activity', filters, { keepPrevious: true });
  return (
    <div className="max-w-5xl">
      <ScreenHeading
        title="Activity"
        lead="Who called what, and why an agent says it did. What people only look at is not logged."
      >
        <Button icon={RotateCw} busy={pages.isRefetching} onClick={() => void pages.refetch()}>
          Refresh
        </Button>
      </ScreenHeading>
      <ActivityFilterBar filters={filters} onChange={changeFilters} />
      <Entries
        pages={pages}
        isFiltered={Object.values(filters).some(Boolean)}
        onFilter={changeFilters}
      />
    </div>
  );
}

interface EntriesProps {
  pages: Pages<'list_activity'>;
  isFiltered: boolean;
  onFilter: ChangeFilters;
}

function Entries({ pages, isFiltered, onFilter }: EntriesProps): ReactNode {
  const entries = pages.data?.pages.flatMap((page) => page.entries);
  if (pages.isPending) return <Skeleton className="flex flex-col gap-px" block="h-17" count={8} />;
  if (!entries && !isMissing(pages.error)) return <LoadFailure what="the log" query={pages} />;
  if (!entries?.length) {
    return (
      <EmptyState
        icon={SearchX}
        title={isFiltered ? 'No call matches' : 'No calls yet'}
        actions={isFiltered && <LinkButton href={paths.activity()}>Clear the filters</LinkButton>}
      >
        Every change that a member makes shows up here, and so does every call by an agent.
      </EmptyState>
    );
  }
  return (
    <>
      <ul aria-label="Calls" className="divide-y card">
        {entries.map((entry) => (
          <ActivityRow key={entry.entryId} entry={entry} onFilter={onFilter} />
        ))}
      </ul>
      <ShowMore pages={pages} />
    </>
  );
}
