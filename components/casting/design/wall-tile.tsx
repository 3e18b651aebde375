import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TileFrame } from '@/components/generation/candidates/tile-frame';
import type { Selection } from '@/components/generation/likeness/selection';
import { Badge } from '@/components/ui/badge';
import { Button, LinkButton } from '@/components/ui/button';
import { lookLabel, optionLabel } from '@/lib/client/designs';
import { paths } from '@/lib/client/paths';
import type {
  Appearance,
  AppearancePicture,
} from '@/lib/generation/appearances/appearances.contract';
import type { Candidate } from '@/lib/generation/candidate.contract';

/** Someone else's drift in the same frame belongs on their own wall. */
export function likenessOf({ likeness }: Candidate, id: string): Candidate['likeness'] {
  return likeness?.filter(({ characterId }) => characterId === id);
}

interface WallTileProps {
  appearance: Appearance;
  characterId: string;
  selection: Selection;
  onEnlarge: (picture: AppearancePicture) => void;
}

export function WallTile(props: WallTileProps): ReactNode {
  const { appearance, characterId, selection, onEnlarge } = props;
  const { subject, episodeTitle, referenceUri, fix, openJobId, failedJobId } = appearance;
  const isFrame = subject.kind === 'shot';
  const isKept = appearance.kept && !isFrame;
  const title = isFrame ? subject.name : lookLabel(subject) || 'Everyday';
  const option = optionLabel(appearance);
  const name = `${title}, ${episodeTitle ?? option.toLowerCase()}`;
  return (
    <TileFrame
      candidate={{ ...appearance, likeness: likenessOf(appearance, characterId) }}
      {...{ isKept, selection, name, referenceUri }}
      width={320}
      onEnlarge={() => onEnlarge(appearance)}
    >
      <p className="mr-auto min-w-0 pr-2 *:block *:truncate *:text-left">
        <bdi className="text-[13px] font-medium">{title}</bdi>
        <bdi className="text-xs text-muted">{episodeTitle ?? option}</bdi>
      </p>
      {openJobId ? (
        <LinkButton href={paths.job(openJobId)} title="See its job" variant="ghost" size="small">
          <LoaderCircle className="animate-spin" /> Being fixed…
        </LinkButton>
      ) : failedJobId ? (
        <LinkButton href={paths.job(failedJobId)} variant="ghost" size="small">
          <TriangleAlert className="text-warning" /> Fix failed, not charged
        </LinkButton>
      ) : fix ? (
        <Button size="small" aria-label={`See the fix of ${name}`} onClick={() => onEnlarge(fix)}>
          See the fix
        </Button>
      ) : (
        isKept && <Badge tone="accent">Kept</Badge>
      )}
    </TileFrame>
  );
}
