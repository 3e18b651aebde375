import { useMemo } from 'react';
import { toast } from 'sonner';
import { markCandidate } from '@/components/generation/candidates/use-decide';
import type { Made } from '@/lib/client/edits/editor';
import { useEdits, type Edits } from '@/lib/client/edits/use-edits';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { BoardChange, Offer } from '@/lib/client/episodes/shot-edits';
import { countOf } from '@/lib/client/format';

/** The scene or shot that the board scrolls to and focuses. A new object asks again. */
export interface Attention {
  id: string;
  /** It has just been added, and opens for typing. */
  isNew?: boolean;
  followsChange?: boolean;
}

interface Outcome {
  /** What Undo calls it. */
  label?: string;
  /** A label that is also said in a toast, which offers Undo. */
  says?: string;
  /** What has the focus afterwards. For an addition: once it has been undone. */
  focusId?: string;
}

/** What a person does to a board. */
export interface BoardActions {
  attend: (attention: Attention) => void;
  change: (change: BoardChange, outcome?: Outcome) => void;
  /** The focus goes to what it adds, which `opens` for typing. */
  add: (change: BoardChange, outcome?: Outcome & { opens?: boolean }) => Made | undefined;
  /** Joins a scene with the next one, and asks first if that would change the setting of its shots. */
  askToJoin: (sceneId: string) => void;
  keepFirst: (sceneId?: string) => Promise<void>;
  discard: (offer: Offer, focusId: string | undefined) => void;
}

function createActions(
  edits: Edits,
  ids: EpisodeIds,
  { attend, askToJoin }: Pick<BoardActions, 'attend' | 'askToJoin'>,
): BoardActions {
  const { seriesId, episodeId } = ids;
  const apply = (change: BoardChange, { focusId, ...words }: Outcome): Made | undefined =>
    edits.changeEpisode(ids, change, { ...words, about: focusId ? [focusId] : [] });
  return {
    attend,
    askToJoin,
    change(change, outcome = {}) {
      apply(change, outcome);
      if (outcome.focusId) attend({ id: outcome.focusId, followsChange: true });
    },
    add(change, { opens, ...outcome } = {}) {
      const made = apply(change, outcome);
      const id = made?.step.about[0];
      if (id) attend({ id, isNew: opens });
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
      if (answer.episodes) edits.offer(`Kept ${countOf(answer.candidates.length, 'frame')}`, made);
      else toast('No empty shot has a candidate.');
    },
    discard({ shotId, uri }, focusId) {
      if (focusId) attend({ id: focusId });
      markCandidate(edits, uri, 'discard', { says: 'Discarded the frame', about: [shotId] });
    },
  };
}

export function useBoardActions(
  { seriesId, episodeId }: EpisodeIds,
  { attend, askToJoin }: Pick<BoardActions, 'attend' | 'askToJoin'>,
): BoardActions {
  const edits = useEdits();
  return useMemo(
    () => createActions(edits, { seriesId, episodeId }, { attend, askToJoin }),
    [edits, seriesId, episodeId, attend, askToJoin],
  );
}
