'use client';

import type { ReactNode } from 'react';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { seriesTrail, WithSeries } from '@/components/shell/with-series';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { usePages } from '@/lib/client/use-operation';
import { ChangeSetCard } from './change-set-card';

const LIST_CLASS = 'grid grid-cols-1 gap-4';

export function HistoryScreen({ flowId }: { flowId: string }): ReactNode {
  const pages = usePages('list_versions', { flowId, grouped: true, wholeText: true });
  const entries = pages.data?.pages.flatMap((page) => page.versions);
  return (
    <WithSeries
      flowId={flowId}
      layout="narrow"
      skeleton={<Skeleton className={`mt-21 ${LIST_CLASS}`} block="h-36" count={3} />}
    >
      {(flow) => (
        <Screen title="History" trail={seriesTrail(flow)} layout="narrow">
          <ScreenHeading
            title="History"
            lead="Who changed what. Undoing one change keeps everything that came after it."
          />
          {pages.isPending ? (
            <Skeleton className={LIST_CLASS} block="h-36" count={3} />
          ) : !entries ? (
            <LoadFailure what="the history" query={pages} />
          ) : (
            <ol className={LIST_CLASS}>
              {entries.map((entry) => (
                <ChangeSetCard key={entry.changeSetId} flow={flow} entry={entry} />
              ))}
            </ol>
          )}
          <ShowMore pages={pages} />
        </Screen>
      )}
    </WithSeries>
  );
}
