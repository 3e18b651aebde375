'use client';

import type { ReactNode } from 'react';
import { useRouter } from 'next/navigation';
import { episodeTrail, WithEpisode } from '@/components/editing/with-episode';
import { seriesTrail, WithSeries } from '@/components/editing/with-series';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { Filter } from '@/components/ui/filter';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { paths } from '@/lib/client/paths';
import { usePages } from '@/lib/client/use-operation';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { ChangeSetCard } from './change-set-card';
import { CurrentDocumentContext, currentDocumentOf } from './current-document';

const LIST_CLASS = 'grid grid-cols-1 gap-4';
const SKELETON = <Skeleton className={`mt-21 ${LIST_CLASS}`} block="h-36" count={3} />;

export function HistoryScreen({ flowId }: { flowId: string }): ReactNode {
  return (
    <WithSeries flowId={flowId} layout="narrow" skeleton={SKELETON}>
      {(flow) => <History flow={flow} />}
    </WithSeries>
  );
}

export function EpisodeHistoryScreen(ids: { flowId: string; episodeId: string }): ReactNode {
  return (
    <WithEpisode {...ids} layout="narrow" skeleton={SKELETON}>
      {(flow, episode) => <History flow={flow} episode={episode} />}
    </WithEpisode>
  );
}

function History({ flow, episode }: { flow: Flow; episode?: Episode }): ReactNode {
  const { flowId } = flow;
  const episodeId = episode?.episodeId;
  const holder = episode ?? flow;
  const newest = { flowId, episodeId, version: holder.version };
  const trail = episode ? episodeTrail(flow, episode) : seriesTrail(flow);
  const pages = usePages('list_versions', { flowId, episodeId, grouped: true, wholeText: true });
  const entries = pages.data?.pages.flatMap((page) => page.versions);
  return (
    <Screen title="History" trail={trail} layout="narrow">
      <ScreenHeading
        title="History"
        lead={`Who changed what${episodeId ? ' in this episode' : ''}. Undoing one change keeps everything that came after it.`}
      >
        <HistoryChoice flow={flow} episodeId={episodeId} />
      </ScreenHeading>
      {pages.isPending ? (
        <Skeleton className={LIST_CLASS} block="h-36" count={3} />
      ) : !entries ? (
        <LoadFailure what="the history" query={pages} />
      ) : (
        <CurrentDocumentContext value={currentDocumentOf(holder)}>
          <ol className={LIST_CLASS}>
            {entries.map((entry) => (
              <ChangeSetCard key={entry.changeSetId} newest={newest} entry={entry} />
            ))}
          </ol>
        </CurrentDocumentContext>
      )}
      <ShowMore pages={pages} />
    </Screen>
  );
}

/** Each episode has a history of its own, apart from the series'. */
function HistoryChoice({ flow, episodeId }: { flow: Flow; episodeId?: string }): ReactNode {
  const router = useRouter();
  if (flow.episodes.length === 0) return null;
  return (
    <Filter
      name="History of"
      size="normal"
      all="Cast, places and style"
      choices={flow.episodes.map((one) => ({
        value: one.episodeId,
        label: `Episode: ${one.title}`,
      }))}
      value={episodeId}
      onChange={(chosen) => router.push(paths.history(flow.flowId, chosen || undefined))}
    />
  );
}
