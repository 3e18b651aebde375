import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { paths } from '@/lib/client/paths';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Selection } from '../likeness/selection';
import { KeepButtons } from './keep-buttons';
import { MarkButtons } from './mark-buttons';
import { CANDIDATE_WIDTH } from './preload-candidate';
import { TileFrame } from './tile-frame';
import type { CandidateControls } from './use-candidate-controls';

const CAPTION_CLASS =
  'mr-auto min-w-0 *:block *:truncate @max-[14rem]:flex @max-[14rem]:h-6 @max-[14rem]:w-full @max-[14rem]:items-center @max-[14rem]:gap-1.5 @max-[14rem]:pl-2 @max-[14rem]:*:first:shrink-0';

interface CandidateTileProps {
  candidate: Candidate;
  controls: CandidateControls;
  selection: Selection;
  labelOf: (modelId: string) => string;
  onEnlarge: () => void;
  onDelete: () => void;
}

export function CandidateTile({
  candidate,
  controls,
  selection,
  labelOf,
  onEnlarge,
  onDelete,
}: CandidateTileProps): ReactNode {
  const { number, image, jobId, model } = candidate;
  const caption = (
    <>
      <span className="text-[13px] font-medium">Option {number}</span>
      <span className="text-xs text-muted">{model ? labelOf(model) : 'Uploaded'}</span>
    </>
  );
  return (
    <TileFrame
      candidate={candidate}
      isKept={image.uri === controls.keptUri}
      name={`option ${number}`}
      selection={selection}
      width={CANDIDATE_WIDTH}
      onEnlarge={onEnlarge}
    >
      {jobId ? (
        <Link
          href={paths.job(jobId)}
          title="See its job and what it cost"
          className={`${CAPTION_CLASS} hover:underline`}
        >
          {caption}
        </Link>
      ) : (
        <p className={CAPTION_CLASS}>{caption}</p>
      )}
      <MarkButtons candidate={candidate} controls={controls} />
      {controls.mark && candidate.discarded && (
        <IconButton
          label={
            candidate.deleted ? `Erase option ${number} now` : `Delete option ${number} for good`
          }
          icon={Trash2}
          className="mr-1"
          onClick={onDelete}
        />
      )}
      <KeepButtons candidate={candidate} controls={controls} />
    </TileFrame>
  );
}
