import { Check, Columns2, Star, WandSparkles, X } from 'lucide-react';
import type { RefObject } from 'react';
import { useCommands, type Command } from '@/lib/client/commands';
import { useEdits } from '@/lib/client/edits/use-edits';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { CandidateControls } from './use-candidate-controls';
import type { Viewing } from './use-viewing';

const ARROWS = ['arrowleft', 'arrowright', 'arrowup', 'arrowdown'];

function tilesOf(grid: HTMLElement | null): HTMLElement[] {
  return [...(grid?.querySelectorAll<HTMLElement>('[data-uri]') ?? [])];
}

export function focusTile(grid: HTMLElement | null, uri: string | undefined): void {
  const tile = tilesOf(grid).find(({ dataset }) => dataset.uri === uri);
  tile?.querySelector('button')?.focus({ preventScroll: true });
  tile?.scrollIntoView({ block: 'nearest' });
}

/** Returns false to leave the key to the browser, which scrolls the page. */
function pressArrow(grid: HTMLElement | null, uri: string | undefined, key = ''): boolean {
  if (!grid) return false;
  const uris = tilesOf(grid).map(({ dataset }) => dataset.uri);
  if (!uri) {
    const enters = key === 'arrowleft' || key === 'arrowright';
    if (enters) focusTile(grid, uris[0]);
    return enters;
  }
  const columns = getComputedStyle(grid).gridTemplateColumns.split(' ').length;
  const step = [-1, 1, -columns, columns][ARROWS.indexOf(key)] ?? 0;
  focusTile(grid, uris[uris.indexOf(uri) + step]);
  return true;
}

interface CandidateKeysOptions {
  grid: RefObject<HTMLElement | null>;
  candidates: Candidate[];
  viewing: Viewing;
  /** Absent where pictures are only looked at. */
  controls?: CandidateControls;
  refine?: (candidate: Candidate) => void;
}

/** The keys act on the enlarged picture, or else on the one that has the focus. */
export function useCandidateKeys(options: CandidateKeysOptions): void {
  const { grid, candidates, controls, viewing, refine } = options;
  const { keep, mark, keptUri } = controls ?? {};
  const edits = useEdits();

  function discard(candidate: Candidate): void {
    const index = candidates.indexOf(candidate);
    // The candidate's tile is about to unmount, and the focus would be lost.
    if (!viewing.shown && candidate.image.uri !== keptUri)
      focusTile(grid.current, (candidates[index + 1] ?? candidates[index - 1])?.image.uri);
    mark?.(candidate, candidate.discarded ? 'restore' : 'discard');
  }

  function reviewCommands(chosen: Candidate | undefined): Command[] {
    if (!keep || !mark) return [];
    const one = chosen?.deleted ? undefined : chosen;
    return [
      {
        label: 'Keep this picture',
        icon: Check,
        keys: ['k'],
        run: one && !one.discarded ? () => keep(one.image.uri) : undefined,
      },
      {
        label: 'Star this picture',
        icon: Star,
        keys: ['s'],
        run: one && (() => mark(one, one.starred ? 'unstar' : 'star')),
      },
      { label: 'Discard this picture', icon: X, keys: ['x'], run: one && (() => discard(one)) },
      {
        label: 'Refine this picture',
        icon: WandSparkles,
        keys: ['r'],
        run: one && (() => refine?.(one)),
      },
      { label: 'Undo my last step', keys: ['u'], run: () => edits.undoOrRedo('undo') },
    ];
  }

  useCommands('Pictures', (target) => {
    const uri = target.closest<HTMLElement>('[data-uri]')?.dataset.uri;
    const chosen = viewing.shown ?? candidates.find(({ image }) => image.uri === uri);
    const compare = chosen && (() => viewing.compare(chosen));
    const onPicture: Command[] = [
      { label: 'Compare two pictures', icon: Columns2, keys: ['c'], run: compare },
      ...reviewCommands(chosen),
    ];
    return [
      {
        label: 'Move through the pictures',
        keys: ARROWS,
        isMovement: true,
        run: (key) => pressArrow(grid.current, uri, key),
      },
      // Listed for the help only: a tile is a button, so the browser handles the key.
      { label: 'Enlarge', keys: ['space'], run: undefined },
      ...onPicture.map((command) => ({ ...command, alsoIn: '[data-lightbox]' })),
    ];
  });
}
