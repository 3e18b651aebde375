import { toast } from 'sonner';
import { keepInLook } from '@/lib/client/designs';
import { keptNounOf, keptUriOf, type DrawTarget } from '@/lib/client/draw-target';
import { useEdits } from '@/lib/client/edits/use-edits';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit, useEntries, useSession } from '@/lib/client/session';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { markCandidate, type Mark } from './use-decide';

const MARK_WORDS = {
  discard: 'Discarded',
  restore: 'Restored',
  star: 'Starred',
  unstar: 'Unstarred',
};

/** What a person can do to the candidates of one look or shot. A viewer has only `keptUri`. */
export interface CandidateControls {
  keptUri: string;
  keep?: (uri: string) => void;
  mark?: (candidate: Candidate, action: Mark) => void;
  /** Present while the last undo step is the one that kept the current picture. */
  undo?: () => void;
}

export function useCandidateControls(target: DrawTarget): CandidateControls {
  const canEdit = useCanEdit();
  const edits = useEdits();
  const { history } = useSession().editor;
  useEntries(history);
  const keptUri = keptUriOf(target);
  if (!canEdit) return { keptUri };

  function keep(uri: string): void {
    const options = { label: `Kept a picture as the ${keptNounOf(target)}`, about: [uri] };
    if ('look' in target) edits.changeSeries(keepInLook(target.look, uri), options);
    else
      edits.changeEpisode(
        target.episode,
        changeShot(target.shot.id, () => ({ frameUri: uri })),
        options,
      );
  }

  function mark({ image: { uri }, number, subject }: Candidate, action: Mark): void {
    if (action === 'discard' && uri === keptUri)
      return void toast('This is the kept picture. Keep another before you discard it.');
    const label = `${MARK_WORDS[action]} option ${number}`;
    const says = action === 'discard' ? label : undefined;
    markCandidate(edits, uri, action, { label, says, about: subject.id ? [subject.id] : [] });
  }

  const isJustKept = history.steps(edits.history, 'undo').at(-1)?.about.includes(keptUri);
  return { keptUri, keep, mark, undo: isJustKept ? () => edits.undoOrRedo('undo') : undefined };
}
