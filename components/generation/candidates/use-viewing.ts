import { useState } from 'react';
import { optionLabel } from '@/lib/client/designs';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Decision } from '@/lib/generation/candidates/review-candidates.contract';

/** The picture that stays on the left while others are stepped through on the right. */
export interface Pinned {
  uri: string;
  label: string;
}

export interface Viewing<One extends Candidate = Candidate> {
  candidates: One[];
  shown: One | undefined;
  hasLeftList: boolean;
  pinned: Pinned | undefined;
  /** Called with no candidate to close the lightbox. */
  show: (candidate: One | undefined) => void;
  /** Toggles comparing this candidate with the kept picture, or else with a neighbour. */
  compare: (candidate: One) => void;
  /** Shows this candidate beside a picture, which may differ for each that is stepped to. */
  compareWith: (candidate: One, pinnedFor: (shown: One) => Pinned) => void;
  /** Pins the shown candidate, and shows the next. */
  pinShown: () => void;
}

interface State<One> {
  candidate: One;
  /** The candidate's place in the list, used to pick another when it leaves the list. */
  index: number;
  pinnedFor?: (shown: One) => Pinned;
}

/**
 * Which candidates are enlarged. Only a decision made in this tab advances to another one.
 * Otherwise someone else's edit could swap the picture just before a key or a comment acts on it.
 */
export function useViewing<One extends Candidate>(
  listed: One[],
  pending: Decision[],
  keptUri: string,
  keptNoun = 'reference',
): Viewing<One> {
  const [state, setState] = useState<State<One>>();
  const uri = state?.candidate.image.uri;
  const found = listed.find(({ image }) => image.uri === uri);
  const hasLeftList = state !== undefined && !found;
  const shown = found ?? state?.candidate;
  const candidates = hasLeftList ? listed.toSpliced(state.index, 0, state.candidate) : listed;
  if (hasLeftList && pending.some((one) => one.uri === uri && one.action !== 'comment')) {
    const index = Math.min(state.index, listed.length - 1);
    setState(listed[index] && { ...state, candidate: listed[index], index });
  }

  function view(candidate: One | undefined, pinnedFor: State<One>['pinnedFor']): void {
    setState(candidate && { candidate, index: candidates.indexOf(candidate), pinnedFor });
  }

  function pin(candidate: One): void {
    const index = candidates.indexOf(candidate);
    const pinned = { uri: candidate.image.uri, label: optionLabel(candidate) };
    view(candidates[index + 1] ?? candidates[index - 1] ?? candidate, () => pinned);
  }

  return {
    candidates,
    shown,
    hasLeftList,
    pinned: shown && state?.pinnedFor?.(shown),
    show: (candidate) => view(candidate, state?.pinnedFor),
    compareWith: view,
    compare(candidate) {
      if (state?.pinnedFor) view(candidate, undefined);
      else if (!keptUri || keptUri === candidate.image.uri) pin(candidate);
      else view(candidate, () => ({ uri: keptUri, label: `The kept ${keptNoun}` }));
    },
    pinShown: () => shown && pin(shown),
  };
}
