import { useState } from 'react';
import { toast } from 'sonner';
import { toastError } from '@/components/ui/notice';
import { useCanEdit } from '@/lib/client/session';
import type { AnySitting } from '@/lib/client/sittings';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Decision } from '@/lib/generation/candidates/review-candidates.contract';
import { useDecide } from './use-decide';
import { useKeep, type Keeping } from './use-keep';

/** What a person can do to the candidates of one look or shot, by button or by key. */
export interface Judge extends Keeping {
  /** Absent for a viewer. */
  mark?: (candidate: Candidate, action: Decision['action']) => void;
  /** Does what the key stands for, and says whether it stands for anything. */
  press: (key: string, candidate: Candidate | undefined) => boolean;
}

export function useJudge(sitting: AnySitting): Judge {
  const canEdit = useCanEdit();
  const keeping = useKeep(sitting);
  const decide = useDecide(sitting.flow.flowId);
  /** Since the last Keep, so that Undo always takes back the latest step. */
  const [discards, setDiscards] = useState<Candidate[]>([]);
  if (!canEdit) return { ...keeping, press: () => false };

  function keep(uri: string): void {
    setDiscards([]);
    keeping.keep?.(uri);
  }

  function mark(candidate: Candidate, action: Decision['action']): void {
    const { uri } = candidate.image;
    if (action === 'discard' && uri === keeping.keptUri)
      return void toast('This is the kept picture. Keep another before you discard it.');
    decide.mutateAsync([{ uri, action }]).catch(toastError);
    if (action === 'restore') {
      setDiscards((all) => all.filter(({ image }) => image.uri !== uri));
      toast.dismiss('discard');
    } else if (action === 'discard') {
      setDiscards((all) => [...all, candidate]);
      const undo = { label: 'Undo', onClick: () => mark(candidate, 'restore') };
      toast(`Discarded option ${candidate.number}`, { id: 'discard', action: undo });
    }
  }

  function press(key: string, candidate: Candidate | undefined): boolean {
    const lastDiscard = discards.at(-1);
    if (key === 'u' && lastDiscard) mark(lastDiscard, 'restore');
    else if (key === 'u') keeping.undo?.();
    else if (!candidate || candidate.deleted) return false;
    else if (key === 'k' && !candidate.discarded) keep(candidate.image.uri);
    else if (key === 's') mark(candidate, candidate.starred ? 'unstar' : 'star');
    else if (key === 'x') mark(candidate, candidate.discarded ? 'restore' : 'discard');
    else return false;
    return true;
  }

  return { ...keeping, keep, mark, press };
}
