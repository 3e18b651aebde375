import { Images } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Lightbox } from '@/components/generation/candidates/lightbox';
import { OutdatedNotice } from '@/components/generation/candidates/outdated-notice';
import { focusTile, useCandidateKeys } from '@/components/generation/candidates/use-candidate-keys';
import { usePendingDecisions } from '@/components/generation/candidates/use-decide';
import { useViewing, type Pinned } from '@/components/generation/candidates/use-viewing';
import { FixPanel } from '@/components/generation/likeness/fix-panel';
import { isDrifted } from '@/components/generation/likeness/likeness-chip';
import { LikenessModelNote } from '@/components/generation/likeness/model-note';
import {
  SelectButton,
  SelectionBar,
  useSelection,
} from '@/components/generation/likeness/selection';
import { VerdictList } from '@/components/generation/likeness/verdict-list';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { ErrorNotice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { VirtualGrid } from '@/components/ui/virtual-grid';
import type { OutputOf } from '@/lib/client/call';
import { countOf, formatNumber } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import { POLL_MS, usePages } from '@/lib/client/use-operation';
import type { AppearancePicture } from '@/lib/generation/appearances/appearances.contract';
import type { Design } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import { WallActions } from './wall-actions';
import { likenessOf, WallTile } from './wall-tile';

const GRID_CLASS = 'tiles-80 gap-3 [--tile:3/2] 2xl:tiles-96';

/** New scores can move a picture from one page to the next between two reads. */
function withoutRepeats<One extends AppearancePicture>(pictures: One[]): One[] {
  return [...new Map(pictures.map((one) => [one.image.uri, one])).values()];
}

function summaryOf({ total, drifted, measuring }: OutputOf<'list_appearances'>): string {
  return [
    countOf(total, 'picture'),
    ...(drifted > 0 ? [`${formatNumber(drifted)} drifted, shown first`] : []),
    ...(measuring ? [`${formatNumber(measuring)} being measured`] : []),
  ].join(' · ');
}

/** Every appearance of a character through the series, each beside its kept reference. */
export function Wall({ flow, design }: { flow: Flow; design: Design }): ReactNode {
  const seriesId = flow.flowId;
  const { id, referenceImageUri } = design;
  const canEdit = useCanEdit();
  const pages = usePages(
    'list_appearances',
    { seriesId, name: id, limit: 100 },
    { pollAfterMs: ({ appearances }) => appearances.some((one) => one.openJobId) && POLL_MS },
  );
  const appearances = withoutRepeats(pages.data?.pages.flatMap((page) => page.appearances) ?? []);
  // In the lightbox, a fix follows the picture that it fixes.
  const candidates = withoutRepeats<AppearancePicture>(
    appearances.flatMap((one) => (one.fix ? [one, one.fix] : one)),
  );
  const viewing = useViewing(candidates, usePendingDecisions(), referenceImageUri);
  const selection = useSelection();
  const grid = useRef<HTMLUListElement>(null);
  useCandidateKeys({ grid, candidates, viewing });
  const { shown } = viewing;
  const first = pages.data?.pages[0];

  if (pages.isPending) return <Skeleton className={GRID_CLASS} block="aspect-7/4" count={4} />;
  if (!first) return <LoadFailure what="the pictures" query={pages} />;
  if (appearances.length === 0) {
    return (
      <EmptyState icon={Images} title="No pictures yet">
        Every outfit, sheet and kept frame appears here beside the reference, so that drift shows at
        once.
      </EmptyState>
    );
  }

  function enlarge(picture: AppearancePicture): void {
    const reference = ({ referenceUri = referenceImageUri }: AppearancePicture): Pinned => ({
      uri: referenceUri,
      label: 'The kept reference',
    });
    const { uri } = reference(picture);
    if (uri && uri !== picture.image.uri) viewing.compareWith(picture, reference);
    else viewing.show(picture);
  }

  const canLoadMore = pages.hasNextPage && !pages.isFetching && !pages.isError;
  const unfixed = appearances.filter(
    (one) => isDrifted(likenessOf(one, id)) && !one.fix && !one.openJobId,
  );
  return (
    <>
      <div className="flex items-start justify-between gap-3">
        <div>
          <h2 className="text-base font-semibold">Every picture</h2>
          <p className="text-[13px] text-muted">{summaryOf(first)}</p>
          <LikenessModelNote />
        </div>
        {canEdit && appearances.some(({ referenceUri }) => referenceUri) && (
          <SelectButton selection={selection} drifted={unfixed} />
        )}
      </div>
      <VirtualGrid
        ref={grid}
        label="Every picture"
        className={GRID_CLASS}
        items={appearances}
        onNearEnd={canLoadMore ? pages.fetchNextPage : undefined}
      >
        {(appearance) => (
          <WallTile
            key={appearance.image.uri}
            {...{ appearance, selection }}
            characterId={id}
            onEnlarge={enlarge}
          />
        )}
      </VirtualGrid>
      <ErrorNotice error={pages.error} />
      <SelectionBar flow={flow} selection={selection} candidates={appearances} />
      {shown && (
        <Lightbox
          seriesId={seriesId}
          viewing={viewing}
          shown={shown}
          onClosed={() => focusTile(grid.current, shown.image.uri)}
        >
          <WallActions flow={flow} picture={shown} />
          {shown.outdated && (
            <OutdatedNotice seriesId={seriesId} uri={shown.image.uri} reason={shown.outdated} />
          )}
          <VerdictList candidate={shown} viewing={viewing} />
          {canEdit && <FixPanel flow={flow} candidate={shown} viewing={viewing} />}
        </Lightbox>
      )}
    </>
  );
}
