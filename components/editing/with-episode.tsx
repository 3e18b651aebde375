import { SearchX, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Screen, type ScreenProps } from '@/components/shell/screen';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { useEpisode } from '@/lib/client/edits/use-document';
import { isMissing } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { BringBackButton } from './bring-back-button';
import { seriesTrail, WithSeries } from './with-series';

/** The screens down to the episodes, or to one of them. */
export function episodeTrail(flow: Flow, episode?: Episode): ScreenProps['trail'] {
  const { flowId } = flow;
  return [
    ...(seriesTrail(flow) ?? []),
    { label: 'Episodes', href: paths.episodes(flowId) },
    ...(episode ? [{ label: episode.title, href: paths.episode(flowId, episode.episodeId) }] : []),
  ];
}

interface WithEpisodeProps {
  flowId: string;
  episodeId: string;
  layout: ScreenProps['layout'];
  skeleton: ReactNode;
  children: (flow: Flow, episode: Episode) => ReactNode;
}

/** Shows a screen of an episode once the episode is there, and otherwise why it is not. */
export function WithEpisode({ episodeId, children, ...series }: WithEpisodeProps): ReactNode {
  const { flowId, layout, skeleton } = series;
  const { query, episode } = useEpisode({ seriesId: flowId, episodeId });
  const toList = <LinkButton href={paths.episodes(flowId)}>See all episodes</LinkButton>;
  return (
    <WithSeries {...series}>
      {(flow) =>
        episode && !episode.removed ? (
          children(flow, episode)
        ) : (
          <Screen
            title={episode?.title ?? 'Episode'}
            trail={episodeTrail(flow)}
            layout={query.isPending ? layout : 'narrow'}
          >
            {query.isPending ? (
              skeleton
            ) : episode ? (
              <EmptyState
                icon={Trash2}
                heading="h1"
                title="This episode has been deleted"
                actions={
                  <>
                    {toList}
                    <BringBackButton episode={episode} size="normal" />
                  </>
                }
              >
                Its shots, frames and history are all still there.
              </EmptyState>
            ) : isMissing(query.error) ? (
              <EmptyState
                icon={SearchX}
                heading="h1"
                title="There is no such episode"
                actions={toList}
              >
                The address may be mistyped, or the episode may belong to another series.
              </EmptyState>
            ) : (
              <LoadFailure what="this episode" query={query} />
            )}
          </Screen>
        )
      }
    </WithSeries>
  );
}
