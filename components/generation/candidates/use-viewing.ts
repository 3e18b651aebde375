import { useState } from 'react';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Decision } from '@/lib/generation/candidates/review-candidates.contract';

/** The picture that stays on the left while others are stepped through on the right. */
export interface Pinned {
  uri: string;
  label: string;
}

export interface Viewing {
  candidates: Candidate[];
  shown: Candidate | undefined;
  hasLeftList: boolean;
  pinned: Pinned | undefined;
  /** With none, it closes. */
  show: (candidate: Candidate | undefined) => void;
  /** Starts to compare this one with the kept picture or else a neighbour, or stops comparing. */
  compare: (candidate: Candidate) => void;
  /** Pins the one that is shown, and goes on to the next. */
  pinShown: () => void;
}

interface State {
  candidate: Candidate;
  /** Where it was, for when it leaves the list. */
  index: number;
  pinned?: Pinned;
}

/**
 * Which candidates are enlarged. Only this tab's own decision moves on to another, so that no key or
 * comment meets a picture that someone else's edit has just put there.
 */
export function useViewing(
  listed: Candidate[],
  pending: Decision[],
  keptUri: string,
  keptNoun = 'reference',
): Viewing {
  const [state, setState] = useState<State>();
  const uri = state?.candidate.image.uri;
  const found = listed.find(({ image }) => image.uri === uri);
  const hasLeftList = state !== undefined && !found;
  const shown = found ?? state?.candidate;
  const candidates = hasLeftList ? listed.toSpliced(state.index, 0, state.candidate) : listed;
  if (hasLeftList && pending.some((one) => one.uri === uri && one.action !== 'comment')) {
    const index = Math.min(state.index, listed.length - 1);
    setState(listed[index] && { ...state, candidate: listed[index], index });
  }

  function view(candidate: Candidate | undefined, pinned: Pinned | undefined): void {
    setState(candidate && { candidate, index: candidates.indexOf(candidate), pinned });
  }

  function pin(candidate: Candidate): void {
    const index = candidates.indexOf(candidate);
    const pinned = { uri: candidate.image.uri, label: `Option ${candidate.number}` };
    view(candidates[index + 1] ?? candidates[index - 1] ?? candidate, pinned);
  }

  return {
    candidates,
    shown,
    hasLeftList,
    pinned: state?.pinned,
    show: (candidate) => view(candidate, state?.pinned),
    compare(candidate) {
      if (state?.pinned) view(candidate, undefined);
      else if (!keptUri || keptUri === candidate.image.uri) pin(candidate);
      else view(candidate, { uri: keptUri, label: `The kept ${keptNoun}` });
    },
    pinShown: () => shown && pin(shown),
  };
}
