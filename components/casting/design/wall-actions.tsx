import { Check, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { markCandidate } from '@/components/generation/candidates/use-decide';
import { Button, IconButton } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { findLook, keepInLook, lookPath, subjectLabel } from '@/lib/client/designs';
import { useEdits } from '@/lib/client/edits/use-edits';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import type { AppearancePicture } from '@/lib/generation/appearances/appearances.contract';
import type { Flow } from '@/lib/series/flow.contract';

interface WallActionsProps {
  flow: Flow;
  picture: AppearancePicture;
}

/** Keeps or discards a picture of the wall, such as a fix, and leads to its shot or its look. */
export function WallActions({ flow, picture }: WallActionsProps): ReactNode {
  const canEdit = useCanEdit();
  const edits = useEdits();
  const { flowId } = flow;
  const { subject, image, number, kept, episodeTitle } = picture;
  const { uri } = image;
  const { episodeId = '', id } = subject;
  const look = findLook(flow, subject);

  function keep(): void {
    const says = `Kept option ${number} of ${subjectLabel(subject)}`;
    if (look) return void edits.changeSeries(keepInLook(look, uri), { says });
    // The wall has not opened the episode, so the studio works out the change.
    const input = { seriesId: flowId, decisions: [{ uri, action: 'keep' as const }] };
    edits.send({ flowId, episodeId }, { operation: 'review_candidates', input }, { says });
  }

  return (
    <div className="flex items-center gap-1">
      <Link
        href={look ? lookPath(flowId, look) : paths.episode(flowId, episodeId, { shot: id })}
        className="mr-auto min-w-0 truncate text-[13px] leading-8 link"
      >
        {look ? 'All candidates of this look' : `Open in ${episodeTitle}`}
      </Link>
      {canEdit && !kept && (
        <IconButton
          label={`Discard option ${number}`}
          icon={Trash2}
          onClick={() =>
            markCandidate(edits, uri, 'discard', { says: `Discarded option ${number}` })
          }
        />
      )}
      {(canEdit || kept) && (
        <Button
          size="small"
          variant={kept ? 'chosen' : 'secondary'}
          icon={kept ? Check : undefined}
          disabled={kept}
          onClick={keep}
        >
          {kept ? 'Kept' : 'Keep'}
        </Button>
      )}
    </div>
  );
}
