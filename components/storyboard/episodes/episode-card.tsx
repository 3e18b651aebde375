import clsx from 'clsx';
import { useDraggable } from '@dnd-kit/core';
import { Clapperboard, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Picture } from '@/components/ui/picture';
import type { Dragged } from '@/components/ui/reorder';
import { countOf, formatDuration } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import type { EpisodeSummary } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { EpisodeMenu } from './episode-menu';
import type { MoveEpisode } from './use-move-episode';

export function sizeOf({ sceneCount, shotCount, durationMs }: EpisodeSummary): string {
  if (sceneCount === 0) return 'No scenes yet';
  return `${countOf(sceneCount, 'scene')} · ${countOf(shotCount, 'shot')} · ${formatDuration(durationMs)}`;
}

interface EpisodeCardProps {
  flow: Flow;
  episode: EpisodeSummary;
  onMove: MoveEpisode;
}

export function EpisodeCard({ flow, episode, onMove }: EpisodeCardProps): ReactNode {
  const { episodeId: id, title, locked, coverUri } = episode;
  const canEdit = useCanEdit();
  const data: Dragged = { kind: 'episode', id, label: title };
  const { setNodeRef, listeners, isDragging } = useDraggable({ id, data, disabled: !canEdit });
  return (
    <li data-drop="episode" data-id={id} className={clsx('relative', isDragging && 'opacity-40')}>
      <Link
        ref={setNodeRef}
        {...listeners}
        href={paths.episode(flow.flowId, id)}
        draggable={false}
        className="block touch-manipulation overflow-hidden card transition-colors select-none [-webkit-touch-callout:none] hover:border-edge"
      >
        {coverUri ? (
          <Picture
            uri={coverUri}
            alt=""
            width={320}
            crop
            className="pointer-events-none aspect-video w-full bg-well"
          />
        ) : (
          <span className="grid aspect-video place-items-center bg-well text-muted">
            <Clapperboard className="size-10 opacity-50" strokeWidth={1} />
          </span>
        )}
        <div className="p-3.5">
          <h3 className="flex items-center gap-1.5 pr-7 text-[15px] font-semibold">
            <bdi className="truncate">{title}</bdi>
            {locked && (
              <Lock role="img" aria-label="Locked" className="size-3.5 shrink-0 text-muted" />
            )}
          </h3>
          <p className="mt-0.5 truncate text-[13px] text-muted">{sizeOf(episode)}</p>
        </div>
      </Link>
      {canEdit && (
        <EpisodeMenu {...{ flow, episode, onMove }} className="absolute right-2 bottom-8" />
      )}
    </li>
  );
}
