'use client';

import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { WithEpisode } from '@/components/episodes/with-episode';
import { ShotScreen } from '@/components/shot/shot-screen';
import { Skeleton } from '@/components/ui/skeleton';
import { findShot } from '@/lib/client/episodes/find-shot';
import type { Episode } from '@/lib/flows/episodes/episode.contract';
import type { Flow } from '@/lib/flows/flow.contract';
import { Board } from './board';
import { useAgentEdits } from './use-agent-edits';
import { useBoardActions, type Attention } from './use-board-actions';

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
  const [attention, attend] = useState<Attention>();
  // The board opens at the scene that the address names, or at the shot that was open last.
  const namedId = found?.shot.id ?? address.get('scene');
  const [seenId, setSeenId] = useState<string | null>(null);
  if (namedId !== seenId) {
    setSeenId(namedId);
    if (namedId) attend({ id: namedId });
  }
  const actions = useBoardActions(episode, attend);
  const agentEdits = useAgentEdits(episode);
  return found ? (
    <ShotScreen flow={flow} episode={episode} found={found} actions={actions} />
  ) : (
    <Board {...{ flow, episode, actions, attention, agentEdits }} isShotGone={shotId !== null} />
  );
}
