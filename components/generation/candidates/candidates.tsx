import { useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { DeleteDialog } from '@/components/pictures/delete-dialog';
import { LoadFailure } from '@/components/ui/load-failure';
import { Notice } from '@/components/ui/notice';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { frameRatioOf, keptNounOf, type AnySitting } from '@/lib/client/sittings';
import { useCatalog } from '@/lib/client/use-catalog';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { RefineDialog } from '../refine-dialog';
import { targetOf, usePurchase } from '../use-purchase';
import { CandidateActions } from './candidate-actions';
import { CandidateTile } from './candidate-tile';
import { CandidateTools } from './candidate-tools';
import { JobTile } from './job-tile';
import { Lightbox } from './lightbox';
import { NoCandidates } from './no-candidates';
import { PurchaseTile } from './purchase-tile';
import { focusTile, useCandidateKeys } from './use-candidate-keys';
import { useCandidates, type Shown } from './use-candidates';
import { decided, usePendingDecisions } from './use-decide';
import { useJudge } from './use-judge';
import { useRevealPurchase } from './use-reveal-purchase';
import { useViewing } from './use-viewing';

/** How wide the tiles are, and their width over their height. */
function tilesFor(sitting: AnySitting): { gridClass: string; ratio: number } {
  if ('shot' in sitting)
    return {
      gridClass: 'tiles-64 gap-4 2xl:tiles-88',
      ratio: Math.max(frameRatioOf(sitting.flow), 3 / 4),
    };
  const { kind, view } = sitting.look.subject;
  return view || kind === 'location' || kind === 'style'
    ? { gridClass: 'tiles-88 gap-4 2xl:tiles-104', ratio: 3 / 2 }
    : { gridClass: 'tiles-60 gap-4 2xl:tiles-72', ratio: 1 };
}

export function Candidates({ sitting }: { sitting: AnySitting }): ReactNode {
  const [show, setShow] = useState<Shown>('undiscarded');
  const { pages, jobs, ...listed } = useCandidates(sitting, show);
  const pending = usePendingDecisions();
  const candidates = decided(listed.candidates, pending).filter(
    ({ discarded }) => discarded === (show === 'discarded' || show === 'deleted'),
  );
  const purchase = usePurchase(targetOf(sitting));
  const judge = useJudge(sitting);
  const { labelOf } = useCatalog();
  const viewing = useViewing(candidates, pending, judge.keptUri, keptNounOf(sitting));
  const [refined, setRefined] = useState<Candidate>();
  const [doomed, setDoomed] = useState<Candidate>();
  const grid = useRef<HTMLUListElement>(null);
  const { gridClass, ratio } = tilesFor(sitting);
  useRevealPurchase(grid, purchase?.requestId);

  function refine(candidate: Candidate): void {
    viewing.show(undefined);
    setRefined(candidate);
  }

  useCandidateKeys({ grid, candidates, judge, viewing, refine });

  const openJobs = show === 'undiscarded' ? jobs : [];
  const { shown } = viewing;
  return (
    <div className="flex flex-col gap-3" style={{ '--tile': ratio } as CSSProperties}>
      <CandidateTools sitting={sitting} show={show} onShow={setShow} />
      {listed.isLoading ? (
        <Skeleton className={gridClass} block="box-content aspect-(--tile) pb-13" count={3} />
      ) : !pages.data ? (
        <LoadFailure what="the candidates" query={pages} />
      ) : candidates.length + openJobs.length === 0 && !purchase ? (
        <NoCandidates show={show} />
      ) : (
        <div>
          <ul ref={grid} aria-label="Candidates" className={gridClass}>
            {purchase && !jobs.some(({ requestId }) => requestId === purchase.requestId) && (
              <PurchaseTile purchase={purchase} />
            )}
            {openJobs.map((job) => (
              <JobTile key={job.jobId} job={job} />
            ))}
            {candidates.map((candidate) => (
              <CandidateTile
                key={candidate.image.uri}
                candidate={candidate}
                judge={judge}
                labelOf={labelOf}
                onEnlarge={() => viewing.show(candidate)}
                onDelete={() => setDoomed(candidate)}
              />
            ))}
          </ul>
          <ShowMore pages={pages} />
        </div>
      )}
      <p role="status" className="sr-only">
        {candidates.map(
          ({ image, number }) =>
            image.uri === judge.keptUri && `Option ${number} is the ${keptNounOf(sitting)}.`,
        )}
      </p>
      {shown && (
        <Lightbox
          seriesId={sitting.flow.flowId}
          viewing={viewing}
          shown={shown}
          onClosed={() => focusTile(grid.current, shown.image.uri)}
        >
          {viewing.hasLeftList && (
            <Notice tone="warning">
              This picture has left the list since you opened it. Someone may have discarded it.
            </Notice>
          )}
          <CandidateActions
            sitting={sitting}
            candidate={shown}
            judge={judge}
            onRefine={() => refine(shown)}
            onBought={() => viewing.show(undefined)}
          />
        </Lightbox>
      )}
      {doomed && (
        <DeleteDialog
          seriesId={sitting.flow.flowId}
          uri={doomed.image.uri}
          name={`option ${doomed.number}`}
          isDeleted={doomed.deleted}
          onClose={() => setDoomed(undefined)}
        />
      )}
      {refined && (
        <RefineDialog sitting={sitting} candidate={refined} onClose={() => setRefined(undefined)} />
      )}
    </div>
  );
}
