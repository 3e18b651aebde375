import { Check, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { castMends } from '@/lib/client/episodes/cast-mends';
import { isolate } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import { isCastNote } from '@/lib/rules/presence/note-codes';
import type { ContinuityNote, Episode, Shot } from '@/lib/series/episodes/episode.contract';
import { useSettleNotes } from '../shot/use-settle-notes';
import type { BoardActions } from './use-board-actions';

interface CardCastProps {
  episode: Episode;
  shot: Shot;
  number: string;
  notes: ContinuityNote[];
  characters: { name: string }[];
  actions: BoardActions;
}

/** The last line of a card: who is in the shot, and the answers to a note on that. */
export function CardCast(props: CardCastProps): ReactNode {
  const canEdit = useCanEdit();
  const names = props.shot.cast.map(({ name }) => isolate(name)).join(', ');
  const notes = props.notes.filter(isCastNote);
  return (
    <div
      className={`flex h-7 shrink-0 items-center gap-1.5 pr-1.5 pl-3 text-xs ${notes.length > 0 ? 'text-warning' : 'text-muted'}`}
    >
      <Users
        aria-hidden
        className={`size-3.5 shrink-0 ${notes.length > 0 ? 'max-sm:hidden' : ''}`}
      />
      <span className="min-w-6 flex-1 truncate" title={names}>
        <span className="sr-only">Cast: </span>
        {names || 'Nobody'}
      </span>
      {canEdit && notes.length > 0 && <Answers {...props} notes={notes} />}
    </div>
  );
}

const ANSWER_CLASS =
  'h-6 rounded-md border border-edge bg-raised font-medium text-ink hover:bg-well';

function Answers({ episode, shot, number, notes, characters, actions }: CardCastProps): ReactNode {
  const settle = useSettleNotes(episode);
  const [mend] = castMends(shot, notes, characters);
  const why = notes.map(({ message }) => message).join('\n');
  return (
    <>
      {mend && (
        <button
          className={`${ANSWER_CLASS} min-w-6 truncate px-1.5`}
          title={`${mend.label}\n${why}`}
          onClick={() =>
            actions.change(mend.change, { says: `Recast shot ${number}`, focusId: shot.id })
          }
        >
          {mend.shortLabel}
          <span className="sr-only">: shot {number}</span>
        </button>
      )}
      <button
        aria-label={`Shot ${number} is right as it is`}
        title={`It is right as it is\n${why}`}
        className={`${ANSWER_CLASS} grid w-6 shrink-0 place-items-center`}
        onClick={() => {
          settle(shot.id);
          actions.requestFocus({ id: shot.id });
        }}
      >
        <Check className="size-3.5" />
      </button>
    </>
  );
}
