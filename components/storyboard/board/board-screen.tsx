'use client';

import { useSearchParams } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { WithEpisode } from '@/components/editing/with-episode';
import { Skeleton } from '@/components/ui/skeleton';
import { useEpisodeView } from '@/lib/client/episodes/episode-view';
import { findScene, findShot } from '@/lib/client/episodes/find-shot';
import { useSession } from '@/lib/client/session';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { ShotScreen } from '../shot/shot-screen';
import { changeAddress } from './address';
import { Board } from './board';
import { useAgentEdits } from './use-agent-edits';
import { useBoardActions, type FocusRequest } from './use-board-actions';
import { useJoinScenes } from './use-join-scenes';

/** An episode's storyboard, or the one shot of it that the address names. */
export function BoardScreen(ids: { flowId: string; episodeId: string }): ReactNode {
  return (
    <WithEpisode
      {...ids}
      layout="wide"
      skeleton={<Skeleton className="mt-54 tiles-60 gap-4" block="aspect-square" count={4} />}
    >
      {(flow, episode) => <BoardOrShot flow={flow} episode={episode} />}
    </WithEpisode>
  );
}

function BoardOrShot({ flow, episode }: { flow: Flow; episode: Episode }): ReactNode {
  const address = useSearchParams();
  const shotId = address.get('shot');
  const found = findShot(episode, shotId);
  const view = useEpisodeView();
  const [focusRequest, requestFocus] = useState<FocusRequest | undefined>(() => {
    const id = view?.selectedId;
    return id ? { id } : undefined;
  });
  const { editor } = useSession();
  const { flowId } = flow;
  const { episodeId } = episode;
  useEffect(
    () =>
      view?.onReveal((ids) => {
        const shown = editor.shown({ flowId, episodeId }) as Episode;
        const id = ids.find((one) => findShot(shown, one) ?? findScene(shown, one));
        if (id) requestFocus({ id, followsChange: true });
        // If a shot is open, open the one that changed, or the one that took its place.
        if (shotId && findShot(shown, id)) changeAddress({ shot: id }, 'replace');
      }),
    [view, editor, flowId, episodeId, shotId],
  );
  const openId = found?.shot.id;
  useEffect(() => void (openId && view?.select(openId)), [view, openId]);
  // The board opens at the scene that the address names, or at the shot that was open last.
  const namedId = found?.shot.id ?? address.get('scene');
  const [seenId, setSeenId] = useState<string | null>(null);
  if (namedId !== seenId) {
    setSeenId(namedId);
    if (namedId) requestFocus({ id: namedId });
  }
  const { askToJoin, dialog } = useJoinScenes(episode);
  const actions = useBoardActions(episode, { requestFocus, askToJoin });
  const agentEdits = useAgentEdits(episode);
  return found ? (
    <ShotScreen flow={flow} episode={episode} found={found} actions={actions} />
  ) : (
    <>
      <Board
        {...{ flow, episode, actions, focusRequest, agentEdits }}
        isShotGone={shotId !== null}
      />
      {dialog}
    </>
  );
}
