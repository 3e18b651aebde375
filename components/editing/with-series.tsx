import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Screen, type ScreenProps } from '@/components/shell/screen';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { useSeries } from '@/lib/client/edits/use-document';
import { isMissing } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import type { Flow } from '@/lib/series/flow.contract';

export function seriesTrail(flow: Flow): ScreenProps['trail'] {
  return [
    { label: 'Series', href: paths.home },
    { label: flow.name, href: paths.cast(flow.flowId) },
  ];
}

interface WithSeriesProps {
  flowId: string;
  layout: ScreenProps['layout'];
  skeleton: ReactNode;
  children: (flow: Flow) => ReactNode;
}

/** Shows a screen of a series once the series is there, and otherwise why it is not. */
export function WithSeries({ flowId, layout, skeleton, children }: WithSeriesProps): ReactNode {
  const { query, flow } = useSeries(flowId);
  if (flow) return children(flow);
  return (
    <Screen title="Series" layout={query.isPending ? layout : 'narrow'}>
      {query.isPending ? (
        skeleton
      ) : isMissing(query.error) ? (
        <EmptyState
          icon={SearchX}
          heading="h1"
          title="There is no such series"
          actions={<LinkButton href={paths.home}>See all series</LinkButton>}
        >
          The address may be mistyped, or the series may belong to another workspace.
        </EmptyState>
      ) : (
        <LoadFailure what="this series" query={query} />
      )}
    </Screen>
  );
}
