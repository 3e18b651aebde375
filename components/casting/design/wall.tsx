import { Images } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Lightbox } from '@/components/generation/candidates/lightbox';
import { OutdatedNotice } from '@/components/generation/candidates/outdated-notice';
import { TileFrame } from '@/components/generation/candidates/tile-frame';
import { focusTile, useCandidateKeys } from '@/components/generation/candidates/use-candidate-keys';
import { useViewing } from '@/components/generation/candidates/use-viewing';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { ErrorNotice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { VirtualGrid } from '@/components/ui/virtual-grid';
import { lookLabel } from '@/lib/client/designs';
import { usePages } from '@/lib/client/use-operation';
import type { Design } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';

const GRID_CLASS = 'tiles-40 gap-3 [--tile:1] sm:tiles-48';

/** Every picture of a character, to be seen against the kept reference beside it. */
export function Wall({ flow, design }: { flow: Flow; design: Design }): ReactNode {
  const seriesId = flow.flowId;
  const { kind, id, referenceImageUri } = design;
  const pages = usePages('list_candidates', {
    seriesId,
    subject: { kind, id },
    details: true,
    limit: 100,
  });
  const candidates = pages.data?.pages.flatMap((page) => page.candidates) ?? [];
  const viewing = useViewing(candidates, [], referenceImageUri);
  const grid = useRef<HTMLUListElement>(null);
  useCandidateKeys({ grid, candidates, viewing });
  const { shown } = viewing;

  if (pages.isPending) return <Skeleton className={GRID_CLASS} block="aspect-4/5" count={4} />;
  if (!pages.data) return <LoadFailure what="the pictures" query={pages} />;
  if (candidates.length === 0) {
    return (
      <EmptyState icon={Images} title="No pictures yet">
        Every outfit and sheet appears here beside the kept reference, so that drift shows at once.
      </EmptyState>
    );
  }
  const canLoadMore = pages.hasNextPage && !pages.isFetching && !pages.isError;
  return (
    <>
      <div>
        <h2 className="text-base font-semibold">Every picture</h2>
        <p className="text-[13px] text-muted">Open one to compare it with the kept reference.</p>
      </div>
      <VirtualGrid
        ref={grid}
        label="Every picture"
        className={GRID_CLASS}
        items={candidates}
        onNearEnd={canLoadMore ? pages.fetchNextPage : undefined}
      >
        {(candidate) => {
          const look = lookLabel(candidate.subject) || 'Everyday';
          const isReference = candidate.image.uri === referenceImageUri;
          return (
            <TileFrame
              key={candidate.image.uri}
              candidate={candidate}
              isKept={candidate.kept}
              label={`Enlarge ${look}, option ${candidate.number}`}
              width={320}
              onEnlarge={() =>
                (referenceImageUri && !isReference ? viewing.compare : viewing.show)(candidate)
              }
            >
              <p className="mr-auto min-w-0 *:block *:truncate">
                <bdi className="text-[13px] font-medium">{look}</bdi>
                <span className="text-xs text-muted">Option {candidate.number}</span>
              </p>
              {candidate.kept && <Badge tone="accent">Kept</Badge>}
            </TileFrame>
          );
        }}
      </VirtualGrid>
      <ErrorNotice error={pages.error} />
      {shown && (
        <Lightbox
          seriesId={seriesId}
          viewing={viewing}
          shown={shown}
          onClosed={() => focusTile(grid.current, shown.image.uri)}
        >
          {shown.outdated && (
            <OutdatedNotice seriesId={seriesId} uri={shown.image.uri} reason={shown.outdated} />
          )}
        </Lightbox>
      )}
    </>
  );
}
