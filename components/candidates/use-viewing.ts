import { useState } from 'react';
import type { Candidate } from '@/lib/generation/candidate.contract';

/** The picture that stays on the left while others are stepped through on the right. */
export interface Pinned {
  uri: string;
  label: string;
}

export interface Viewing {
  candidates: Candidate[];
  shown: Candidate | undefined;
  pinned: Pinned | undefined;
  /** With none, it closes. */
  show: (candidate: Candidate | undefined) => void;
  /** Starts to compare this one with the kept picture or else a neighbour, or stops comparing. */
  compare: (candidate: Candidate) => void;
  /** Pins the one that is shown, and goes on to the next. */
  pinShown: () => void;
}

interface State {
  uri: string;
  /** Where it was, for when it is discarded. */
  index: number;
  pinned?: Pinned;
}

/** Which candidates are enlarged. */
export function useViewing(
  candidates: Candidate[],
  keptUri: string,
  keptNoun = 'reference',
): Viewing {
  const [state, setState] = useState<State>();
  const shown =
    state &&
    (candidates.find(({ image }) => image.uri === state.uri) ??
      candidates[Math.min(state.index, candidates.length - 1)]);
  // With nothing left to show it has closed, and must not open again by itself.
  if (state && !shown) setState(undefined);

  function view(candidate: Candidate | undefined, pinned: Pinned | undefined): void {
    setState(
      candidate && { uri: candidate.image.uri, index: candidates.indexOf(candidate), pinned },
    );
  }

  function pin(candidate: Candidate): void {
    const index = candidates.indexOf(candidate);
    const pinned = { uri: candidate.image.uri, label: `Option ${candidate.number}` };
    view(candidates[index + 1] ?? candidates[index - 1] ?? candidate, pinned);
  }

  return {
    candidates,
    shown,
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
