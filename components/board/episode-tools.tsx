import { History, Undo2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { EpisodeMenu } from '@/components/episodes/episode-menu';
import { IconButton, LinkButton } from '@/components/ui/button';
import { LockButton } from '@/components/ui/lock-button';
import { isBusyPlace } from '@/components/ui/use-shortcuts';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import type { Episode } from '@/lib/flows/episodes/episode.contract';
import type { Flow } from '@/lib/flows/flow.contract';
import type { BoardActions } from './use-board-actions';

interface EpisodeToolsProps {
  flow: Flow;
  episode: Episode;
  actions: BoardActions;
}

export function EpisodeTools({ flow, episode, actions }: EpisodeToolsProps): ReactNode {
  const canEdit = useCanEdit();
  const { episodeId, locked } = episode;
  const summary = flow.episodes.find((one) => one.episodeId === episodeId);
  return (
    <div className="flex shrink-0 items-center">
      <LockButton
        noun="episode"
        locked={locked}
        canEdit={canEdit}
        onToggle={() => actions.change(() => ({ locked: !locked }))}
      />
      {canEdit && <UndoButton undo={actions.undo} />}
      <LinkButton
        href={paths.history(flow.flowId, episodeId)}
        variant="ghost"
        size="icon"
        aria-label="History of this episode"
        title="History of this episode"
        className={canEdit ? 'max-sm:hidden' : undefined}
      >
        <History />
      </LinkButton>
      {canEdit && summary && <EpisodeMenu flow={flow} episode={summary} />}
    </div>
  );
}

function UndoButton({ undo }: Pick<BoardActions, 'undo'>): ReactNode {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
      if (!isUndo || isBusyPlace(event.target)) return;
      event.preventDefault();
      void undo();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [undo]);
  return (
    <IconButton label="Undo my last step" icon={Undo2} className="max-sm:hidden" onClick={undo} />
  );
}
