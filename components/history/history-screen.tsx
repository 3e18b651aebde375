'use client';

import type { ReactNode } from 'react';
import { episodeTrail, WithEpisode } from '@/components/episodes/with-episode';
import { Screen, ScreenHeading, type ScreenProps } from '@/components/shell/screen';
import { seriesTrail, WithSeries } from '@/components/shell/with-series';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import type { Versioned } from '@/lib/client/use-offer-undo';
import { usePages } from '@/lib/client/use-operation';
import { ChangeSetCard } from './change-set-card';

const LIST_CLASS = 'grid grid-cols-1 gap-4';
const SKELETON = <Skeleton className={`mt-21 ${LIST_CLASS}`} block="h-36" count={3} />;

export function HistoryScreen({ flowId }: { flowId: string }): ReactNode {
  return (
    <WithSeries flowId={flowId} layout="narrow" skeleton={SKELETON}>
      {(flow) => <History newest={flow} trail={seriesTrail(flow)} />}
    </WithSeries>
  );
}

export function EpisodeHistoryScreen(ids: { flowId: string; episodeId: string }): ReactNode {
  return (
    <WithEpisode {...ids} layout="narrow" skeleton={SKELETON}>
      {(flow, episode) => (
        <History
          newest={{ ...ids, version: episode.version }}
          trail={episodeTrail(flow, episode)}
        />
      )}
    </WithEpisode>
  );
}

function History({ newest, trail }: { newest: Versioned } & Pick<ScreenProps, 'trail'>): ReactNode {
  const { flowId, episodeId } = newest;
  const pages = usePages('list_versions', { flowId, episodeId, grouped: true, wholeText: true });
  const entries = pages.data?.pages.flatMap((page) => page.versions);
  return (
    <Screen title="History" trail={trail} layout="narrow">
      <ScreenHeading
        title="History"
        lead={`Who changed what${episodeId ? ' in this episode' : ''}. Undoing one change keeps everything that came after it.`}
      />
      {pages.isPending ? (
        <Skeleton className={LIST_CLASS} block="h-36" count={3} />
      ) : !entries ? (
        <LoadFailure what="the history" query={pages} />
      ) : (
        <ol className={LIST_CLASS}>
          {entries.map((entry) => (
            <ChangeSetCard key={entry.changeSetId} newest={newest} entry={entry} />
          ))}
        </ol>
      )}
      <ShowMore pages={pages} />
    </Screen>
  );
}
