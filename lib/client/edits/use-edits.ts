import { useParams } from 'next/navigation';
import { useMemo } from 'react';
import { toast } from 'sonner';
import type { Flow } from '@/lib/series/flow.contract';
import type { EpisodeIds } from '../episodes/cache-episode';
import type { BoardChange } from '../episodes/shot-edits';
import { leftInBrief } from '../history-words';
import { useSession } from '../session';
import type { Answer, DocumentId, Request } from './edit';
import type { EditOptions, Editor, Made, SeriesPatch } from './editor';
import type { Direction } from './undo-history';

/** Long enough to notice a mistake. After that, Ctrl-Z and History do the same. */
export const OFFER_MS = 10_000;

export interface Options extends Omit<EditOptions, 'history' | 'label'> {
  label?: string;
  /** A label that is also said in a toast, which offers Undo. */
  says?: string;
}

/** The editor for one screen: all that is done there joins that screen's undo history. */
export interface Edits {
  history: DocumentId;
  changeSeries(
    change: SeriesPatch | ((flow: Flow) => SeriesPatch | undefined),
    options?: Options,
  ): Made | undefined;
  changeEpisode(ids: EpisodeIds, change: BoardChange, options?: Options): Made | undefined;
  send(document: DocumentId, request: Request, options?: Options): Made;
  /** Says what a step did, in a toast that offers Undo. */
  offer(message: string, made: Made): void;
  travel(direction: Direction, stepId?: string): Made | undefined;
}

let lastToast: string | number | undefined;

/** Only the newest step's toast stays. A reused id would vanish with the toast that it replaces. */
function say(message: string, options: Parameters<typeof toast>[1] = {}): void {
  if (lastToast !== undefined) toast.dismiss(lastToast);
  lastToast = toast(message, options);
}

/** It waits for the answer, since only the studio knows what others have changed since. */
function sayTravelled(direction: Direction, label: string, answer: Answer): void {
  const { changed, left } = 'left' in answer ? answer : { changed: true, left: [] };
  const what = label.replace(/^./, (first) => first.toLowerCase());
  const done = direction === 'undo' ? 'Undone' : 'Redone';
  const outcome = !changed
    ? `Not ${done.toLowerCase()}`
    : left.length > 0
      ? `${done} in part`
      : done;
  const why = leftInBrief(left);
  const description = why || (changed ? undefined : 'Nothing of it is left to change.');
  say(`${outcome}: ${what}`, { description, duration: description ? OFFER_MS : undefined });
}

function createEdits(editor: Editor, history: DocumentId): Edits {
  const optionsOf = ({ says, ...options }: Options = {}): EditOptions => ({
    label: says,
    ...options,
    history,
  });

  function offered<Result extends Made | undefined>(made: Result, { says }: Options = {}): Result {
    if (made && says) edits.offer(says, made);
    return made;
  }

  const edits: Edits = {
    history,
    changeSeries(change, options) {
      const patchFor = typeof change === 'function' ? change : () => change;
      return offered(editor.changeSeries(history.flowId, patchFor, optionsOf(options)), options);
    },
    changeEpisode: (ids, change, options) =>
      offered(editor.changeEpisode(ids, change, optionsOf(options)), options),
    send: (document, request, options) =>
      offered(editor.send({ document, request }, optionsOf(options)), options),
    offer(message, { step, answer }) {
      const action = { label: 'Undo', onClick: () => edits.travel('undo', step.id) };
      say(message, { duration: OFFER_MS, action });
      const id = lastToast;
      answer.catch(() => toast.dismiss(id));
    },
    travel(direction, stepId) {
      const made = editor.travel(history, direction, stepId);
      if (lastToast !== undefined) toast.dismiss(lastToast);
      if (made)
        made.answer.then(
          (answer) => sayTravelled(direction, made.step.label, answer),
          // The editor has told of the refusal.
          () => {},
        );
      else if (direction === 'redo') say('Nothing is left to redo.');
      else say('Nothing is left to undo here. History has the earlier changes.');
      return made;
    },
  };
  return edits;
}

/** For the screens of a series. An episode's views share one history, and its other screens another. */
export function useEdits(): Edits {
  const { editor } = useSession();
  const { flowId, episodeId } = useParams<{ flowId: string; episodeId?: string }>();
  return useMemo(() => createEdits(editor, { flowId, episodeId }), [editor, flowId, episodeId]);
}
