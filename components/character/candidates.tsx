import { Images } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { useCanEdit } from '@/lib/client/session';
import { useCatalog } from '@/lib/client/use-catalog';
import { CandidateTile } from './candidate-tile';
import { JobTile } from './job-tile';
import { Lightbox } from './lightbox';
import { PurchaseTile } from './purchase-tile';
import { ShortcutHelp } from './shortcut-help';
import { usePurchase, type Sitting } from './sitting';
import { useCandidates } from './use-candidates';
import { focusTile, useGridKeys } from './use-grid-keys';
import { useKeep } from './use-keep';

const GRID_CLASS = 'tiles-64 gap-4 2xl:tiles-80';

export function Candidates({ sitting }: { sitting: Sitting }): ReactNode {
  const { pages, candidates, jobs } = useCandidates(sitting);
  const canEdit = useCanEdit();
  const catalog = useCatalog();
  const purchase = usePurchase(sitting);
  const keeping = useKeep(sitting);
  const grid = useRef<HTMLUListElement>(null);
  const [enlargedUri, setEnlargedUri] = useState<string>();
  useGridKeys(grid, keeping);

  if (pages.isPending)
    return <Skeleton className={GRID_CLASS} block="box-content aspect-square pb-13" count={3} />;
  if (!pages.data) return <LoadFailure what="the candidates" query={pages} />;
  if (candidates.length + jobs.length === 0 && !purchase) {
    return (
      <EmptyState icon={Images} heading="h3" title="No candidates yet">
        {canEdit
          ? 'Generate a few and keep the best. Nothing in the series changes until you do.'
          : 'They appear here as soon as an editor or an agent draws some.'}
      </EmptyState>
    );
  }

  const enlarged = candidates.find(({ image }) => image.uri === enlargedUri);
  return (
    <div>
      <ul ref={grid} aria-label="Candidates" className={GRID_CLASS}>
        {purchase && !jobs.some(({ requestId }) => requestId === purchase.requestId) && (
          <PurchaseTile purchase={purchase} />
        )}
        {jobs.map((job) => (
          <JobTile key={job.jobId} job={job} />
        ))}
        {candidates.map((candidate) => (
          <CandidateTile
            key={candidate.image.uri}
            candidate={candidate}
            modelLabel={candidate.model && catalog.labelOf(candidate.model)}
            keeping={keeping}
            onEnlarge={() => setEnlargedUri(candidate.image.uri)}
          />
        ))}
      </ul>
      <ShowMore pages={pages} />
      <ShortcutHelp />
      <p role="status" className="sr-only">
        {candidates.map(
          ({ image, number }) =>
            image.uri === keeping.keptUri && `Option ${number} is the reference.`,
        )}
      </p>
      {enlarged && (
        <Lightbox
          name={sitting.character.name}
          candidates={candidates}
          shown={enlarged}
          keeping={keeping}
          onShow={setEnlargedUri}
          onClosed={() => focusTile(grid.current, enlarged.image.uri)}
        />
      )}
    </div>
  );
}
