import { useMemo } from 'react';
import { toast } from 'sonner';
import { toastUnsaved } from '@/components/shot/use-change';
import { toastError } from '@/components/ui/notice';
import { call } from '@/lib/client/call';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { Edit, Edited } from '@/lib/client/episodes/episode-edits';
import type { Offer } from '@/lib/client/episodes/shot-edits';
import { countOf } from '@/lib/client/format';
import { keyOf, refresh } from '@/lib/client/query-client';
import { useSession, type Session } from '@/lib/client/session';
import { offerUndo, undoVersion } from '@/lib/client/use-offer-undo';
import type { Episode } from '@/lib/flows/episodes/episode.contract';

/** The scene or shot that the board scrolls to and focuses. A new object asks again. */
export interface Attention {
  id: string;
  /** It has just been added, and opens for typing. */
  isNew?: boolean;
  followsChange?: boolean;
}

interface Outcome {
  /** Said in a toast that offers Undo. */
  says?: string;
  /** What has the focus afterwards. */
  focusId?: string;
}

/** What a person does to a board. Each step can be taken back, the last one first. */
export interface BoardActions {
  attend: (attention: Attention) => void;
  change: (edit: Edit, outcome?: Outcome) => void;
  /** Resolves to the id of the first scene or shot that it added. */
  add: (edit: Edit, opens?: boolean) => Promise<string | undefined>;
  /** Keys pressed while this holds are meant for the text of what is being added. */
  isOpening: () => boolean;
  keepFirst: (sceneId?: string) => Promise<void>;
  discard: (offer: Offer, focusId: string | undefined) => Promise<void>;
  undo: () => Promise<void>;
}

/** Takes a step back. False if nothing of it was left. */
type Undo = () => Promise<boolean>;

function idsOf({ scenes }: Episode): string[] {
  return scenes.flatMap(({ id, shots }) => [id, ...shots.map((shot) => shot.id)]);
}

/** The one scene or shot that a step was about, or for an addition the one before it. */
function anchorOf(edit: Edit, { before, episode }: Edited): string | undefined {
  const known = idsOf(before);
  const now = idsOf(episode);
  if (now.length > known.length) return known[now.findIndex((id, at) => id !== known[at]) - 1];
  const { move, remove, shots } = edit(before) ?? {};
  return shots?.length === 1 ? shots[0]?.id : (move?.[0]?.id ?? remove?.[0]);
}

function createActions(
  { client, episodeEdits }: Pick<Session, 'client' | 'episodeEdits'>,
  { seriesId, episodeId }: EpisodeIds,
  attend: BoardActions['attend'],
): BoardActions {
  /** The steps that this tab made, and has not undone. */
  const steps = new Set<Undo>();

  function remember(undo: Undo, { says, focusId }: Outcome): void {
    async function step(): Promise<boolean> {
      const changed = await undo();
      steps.delete(step);
      if (changed && focusId) attend({ id: focusId, followsChange: true });
      return changed;
    }
    steps.add(step);
    if (says) offerUndo(says, step, episodeId);
  }

  function undoOf(version: number): Undo {
    return () => undoVersion(client, { flowId: seriesId, episodeId, version });
  }

  async function review(uri: string, action: 'discard' | 'restore'): Promise<boolean> {
    await call('review_candidates', { seriesId, decisions: [{ uri, action }] });
    void refresh(client, keyOf('plan_generation', { seriesId }));
    return true;
  }

  async function apply(edit: Edit, says?: string): Promise<Edited | undefined> {
    try {
      const edited = await episodeEdits.apply({ seriesId, episodeId }, edit);
      if (edited && edited.version > edited.before.version)
        remember(undoOf(edited.version), { says, focusId: anchorOf(edit, edited) });
      return edited;
    } catch (error) {
      toastUnsaved(error);
      return undefined;
    }
  }

  async function undoLast(): Promise<void> {
    await episodeEdits.settled();
    toast.dismiss(episodeId);
    // Steps that History reads as one are undone as one, which leaves nothing to the earlier ones.
    for (const step of [...steps].reverse()) {
      if (await step()) return void toast('Undone', { id: 'undo' });
    }
    toast('Nothing is left to undo here. History has the earlier changes.', { id: 'undo' });
  }

  let openingCount = 0;
  let turn = Promise.resolve();
  /** So that a quick Ctrl-Z meets the step before it, and no earlier one. */
  const inTurn = (work: () => Promise<void>): Promise<void> =>
    (turn = turn.then(work).catch(toastError));
  return {
    attend,
    change(edit, { says, focusId } = {}) {
      void apply(edit, says);
      if (focusId) attend({ id: focusId, followsChange: true });
    },
    async add(edit, opens = false) {
      openingCount += Number(opens);
      const edited = await apply(edit);
      openingCount -= Number(opens);
      if (!edited) return undefined;
      const known = new Set(idsOf(edited.before));
      const id = idsOf(edited.episode).find((one) => !known.has(one));
      if (id) attend({ id, isNew: opens });
      return id;
    },
    isOpening: () => openingCount > 0,
    async keepFirst(sceneId) {
      try {
        await episodeEdits.settled();
        const keepFirst = { episodeId, sceneId };
        const { candidates, episodes } = await call('review_candidates', { seriesId, keepFirst });
        await refresh(client, keyOf('get_episode', { seriesId, episodeId }));
        const version = episodes?.[0]?.version;
        if (version)
          remember(undoOf(version), { says: `Kept ${countOf(candidates.length, 'frame')}` });
        else toast('No empty shot has a candidate.');
      } catch (error) {
        toastError(error);
      }
    },
    discard({ shotId, uri }, focusId) {
      if (focusId) attend({ id: focusId });
      return inTurn(async () => {
        await review(uri, 'discard');
        remember(() => review(uri, 'restore'), { says: 'Discarded the frame', focusId: shotId });
      });
    },
    undo: () => inTurn(undoLast),
  };
}

export function useBoardActions(
  { seriesId, episodeId }: EpisodeIds,
  attend: BoardActions['attend'],
): BoardActions {
  const { client, episodeEdits } = useSession();
  return useMemo(
    () => createActions({ client, episodeEdits }, { seriesId, episodeId }, attend),
    [client, episodeEdits, seriesId, episodeId, attend],
  );
}
