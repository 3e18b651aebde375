'use client';

import type { ReactNode } from 'react';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { AttentionList } from './attention-list';
import { FilterBar } from './filter-bar';
import { JobList } from './job-list';
import { PausedProviders } from './paused-providers';
import { useJobFilters } from './use-job-filters';

export function JobsScreen(): ReactNode {
  const [filters, changeFilters] = useJobFilters();
  return (
    <Screen title="Jobs" layout="narrow">
      <ScreenHeading
        title="Jobs"
        lead="Everything that you and your agents have asked for, and what it cost."
      />
      <div className="flex flex-col gap-7">
        <PausedProviders />
        <AttentionList />
        <section className="flex flex-col gap-3">
          <div className="flex flex-wrap items-center justify-between gap-3">
            <h2 className="text-base font-semibold">Latest</h2>
            <FilterBar filters={filters} onChange={changeFilters} />
          </div>
          <JobList filters={filters} />
        </section>
      </div>
    </Screen>
  );
}
