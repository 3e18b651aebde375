import { useMemo } from 'react';
import { toast } from 'sonner';
import { markCandidate } from '@/components/generation/candidates/use-decide';
import type { QueuedStep } from '@/lib/client/edits/editor';
import { useEdits, type Edits } from '@/lib/client/edits/use-edits';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { BoardChange, Offer } from '@/lib/client/episodes/shot-edits';
import { countOf } from '@/lib/client/format';

/**
 * The scene or shot to scroll to and focus. Each new object is a new request, even with the same
 * id.
 */
export interface FocusRequest {
  id: string;
  /** It has just been added, and opens for typing. */
  isNew?: boolean;
  followsChange?: boolean;
}

interface Outcome {
  /** The step's label in the undo history. */
  label?: string;
  /** Like `label`, and also shown in a toast that offers Undo. */
  says?: string;
  /** What has the focus afterwards. For an addition: once it has been undone. */
  focusId?: string;
}

/** What a person does to a board. */
export interface BoardActions {
  requestFocus: (focusRequest: FocusRequest) => void;
  change: (change: BoardChange, outcome?: Outcome) => void;
  /** Adds a scene or a shot and focuses it. With `opens`, it opens for typing. */
  add: (change: BoardChange, outcome?: Outcome & { opens?: boolean }) => QueuedStep | undefined;
  /** Joins a scene with the next one, and asks first if that would change the setting of its shots. */
  askToJoin: (sceneId: string) => void;
  keepFirst: (sceneId?: string) => Promise<void>;
  discard: (offer: Offer, focusId: string | undefined) => void;
}

function createActions(
  edits: Edits,
  ids: EpisodeIds,
  { requestFocus, askToJoin }: Pick<BoardActions, 'requestFocus' | 'askToJoin'>,
): BoardActions {
  const { seriesId, episodeId } = ids;
  const apply = (change: BoardChange, { focusId, ...words }: Outcome): QueuedStep | undefined =>
    edits.changeEpisode(ids, change, { ...words, about: focusId ? [focusId] : [] });
  return {
    requestFocus,
    askToJoin,
    change(change, outcome = {}) {
      apply(change, outcome);
      if (outcome.focusId) requestFocus({ id: outcome.focusId, followsChange: true });
    },
    add(change, { opens, ...outcome } = {}) {
      const made = apply(change, outcome);
      const id = made?.step.about[0];
      if (id) requestFocus({ id, isNew: opens });
      return made;
    },
    async keepFirst(sceneId) {
      const made = edits.send(
        { flowId: seriesId, episodeId },
        { operation: 'review_candidates', input: { seriesId, keepFirst: { episodeId, sceneId } } },
        { label: 'Kept a frame for each empty shot' },
      );
      const answer = await made.answer.catch(() => undefined);
      if (!answer || !('candidates' in answer)) return;
      if ('episodes' in answer)
        edits.offer(`Kept ${countOf(answer.candidates.length, 'frame')}`, made);
      else toast('No empty shot has a candidate.');
    },
    discard({ shotId, uri }, focusId) {
      if (focusId) requestFocus({ id: focusId });
      markCandidate(edits, uri, 'discard', { says: 'Discarded the frame', about: [shotId] });
    },
  };
}

export function useBoardActions(
  { seriesId, episodeId }: EpisodeIds,
  { requestFocus, askToJoin }: Pick<BoardActions, 'requestFocus' | 'askToJoin'>,
): BoardActions {
  const edits = useEdits();
  return useMemo(
    () => createActions(edits, { seriesId, episodeId }, { requestFocus, askToJoin }),
    [edits, seriesId, episodeId, requestFocus, askToJoin],
  );
}
