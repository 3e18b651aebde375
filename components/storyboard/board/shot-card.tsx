import clsx from 'clsx';
import { useDraggable } from '@dnd-kit/core';
import { memo, type ReactNode } from 'react';
import { VerdictChip } from '@/components/reviews/shot-comments';
import type { Dragged } from '@/components/ui/reorder';
import { formatSeconds } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import { isNameIn, speechesOf } from '@/lib/rules/episodes/dialogue';
import { shotNumber } from '@/lib/rules/episodes/timeline';
import type { Episode, Scene, Shot } from '@/lib/series/episodes/episode.contract';
import { Frame } from '../shot/frame';
import { shotLink } from './address';
import { CardCast } from './card-cast';
import { MarkChips } from './mark-chips';
import { offerOf, type MarksOf } from './marks';
import { OfferBar } from './offer-bar';
import { QuickEdit } from './quick-edit';
import { ShotMenu } from './shot-menu';
import type { BoardActions } from './use-board-actions';
import { CAPTION_PX } from './use-board-window';

interface ShotCardProps {
  episode: Episode;
  scene: Scene;
  sceneIndex: number;
  shot: Shot;
  /** All of the series' characters, since a speaker who is off screen is not in the shot's cast. */
  characters: { name: string }[];
  marksOf: MarksOf;
  actions: BoardActions;
  isEdited: boolean;
  onEdit: (id: string | undefined) => void;
}

export const ShotCard = memo(function ShotCard(props: ShotCardProps): ReactNode {
  const { episode, scene, sceneIndex, shot, characters, marksOf, actions, isEdited, onEdit } =
    props;
  const { id, camera, durationMs } = shot;
  const canEdit = useCanEdit();
  const index = scene.shots.indexOf(shot);
  const number = shotNumber(sceneIndex, index);
  const offer = offerOf(shot, marksOf);
  const data: Dragged = { kind: 'shot', id, label: `Shot ${number}` };
  const { setNodeRef, listeners, isDragging } = useDraggable({ id, data, disabled: !canEdit });
  const wordsClass =
    'block min-h-0 w-full flex-1 overflow-hidden px-3 text-start text-[13px] leading-5';

  return (
    <li
      data-drop="shot"
      data-id={id}
      className={clsx(
        'relative flex flex-col overflow-hidden card outline-offset-1 outline-accent-ink transition-colors hover:border-edge has-[>a:focus-visible]:outline-2',
        isEdited && 'outline-2',
        isDragging && 'opacity-40',
      )}
    >
      <a
        ref={setNodeRef}
        {...listeners}
        {...shotLink(id)}
        data-part={id}
        draggable={false}
        className="relative min-h-0 flex-1 touch-manipulation scroll-mt-10 scroll-mb-32 outline-none select-none [-webkit-touch-callout:none] [&_img]:pointer-events-none"
      >
        <span className="sr-only">Shot {number}</span>
        <Frame shot={shot} uri={offer?.uri} width={320} className="size-full" />
        <span className="absolute inset-x-2 top-2 flex flex-wrap gap-1">
          <MarkChips shot={shot} marks={marksOf(shot)} />
          <VerdictChip episode={episode} shot={shot} />
        </span>
      </a>
      <div className="relative flex shrink-0 flex-col pb-1" style={{ height: CAPTION_PX - 2 }}>
        {offer && <OfferBar {...{ offer, number, actions }} />}
        <div
          className={clsx(
            'flex h-10 shrink-0 items-center gap-2 pl-3 text-[13px]',
            canEdit ? 'pr-1' : 'pr-3',
          )}
        >
          <span className="font-semibold whitespace-nowrap tabular-nums">{number}</span>
          <bdi className="min-w-0 flex-1 truncate text-left text-muted">{camera}</bdi>
          <span className="shrink-0 text-muted tabular-nums">{formatSeconds(durationMs)}</span>
          {canEdit && (
            <ShotMenu
              {...{ episode, actions }}
              found={{ scene, sceneIndex, shot, index, number }}
              showsKeys
            />
          )}
        </div>
        {canEdit ? (
          <button
            className={`${wordsClass} flex cursor-text! flex-col rounded-lg -outline-offset-2`}
            onClick={() => onEdit(id)}
          >
            <span className="sr-only">Edit shot {number}: </span>
            <Words {...{ shot, characters }} placeholder="Write what is seen…" />
          </button>
        ) : (
          <p className={wordsClass}>
            <Words {...{ shot, characters }} placeholder="Not written yet" />
          </p>
        )}
        <CardCast {...{ episode, shot, number, characters, actions }} notes={marksOf(shot).notes} />
      </div>
      {isEdited && (
        <QuickEdit
          {...{ episode, shot, number }}
          onClose={(returnsFocus) => {
            onEdit(undefined);
            if (returnsFocus) actions.requestFocus({ id });
          }}
        />
      )}
    </li>
  );
});

/** Three lines, shared between the action and the dialogue. */
function Words({
  shot,
  characters,
  placeholder,
}: Pick<ShotCardProps, 'shot' | 'characters'> & { placeholder: string }): ReactNode {
  const speeches = speechesOf(shot.dialogue, isNameIn(characters));
  const hasRoom = !shot.action && speeches.length === 1;
  if (!shot.action && speeches.length === 0)
    return <span className="text-muted">{placeholder}</span>;
  return (
    <span className="block max-h-15 w-full overflow-hidden">
      <span dir="auto" className={speeches.length > 0 ? 'line-clamp-2' : 'line-clamp-3'}>
        {shot.action}
      </span>
      {speeches.slice(0, 3).map(({ speaker, text }, index) => (
        <span
          key={index}
          dir="auto"
          className={clsx('text-muted', hasRoom ? 'line-clamp-3' : 'line-clamp-1')}
        >
          {speaker && <span className="font-medium">{speaker}: </span>}
          <i>{text}</i>
        </span>
      ))}
    </span>
  );
}
