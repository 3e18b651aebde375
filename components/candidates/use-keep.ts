import { useState } from 'react';
import { toast } from 'sonner';
import { keepPatch } from '@/lib/assets/placement.contract';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { explain } from '@/lib/client/failures';
import { useCanEdit, useSession } from '@/lib/client/session';
import { keptUriOf, type AnySitting } from '@/lib/client/sittings';
import { useSaveFlow } from '@/lib/client/use-action';

export interface Keeping {
  keptUri: string;
  /** Absent for a viewer. */
  keep?: (uri: string) => void;
  /** Absent when the kept picture is not one that was kept here. */
  undo?: () => void;
}

export function useKeep(sitting: AnySitting): Keeping {
  const canEdit = useCanEdit();
  const save = useSaveFlow();
  const { episodeEdits } = useSession();
  const storedUri = keptUriOf(sitting);
  /** The kept pictures in order, from the one that was there before the first Keep. */
  const [trail, setTrail] = useState<string[]>([]);
  const ownTrail = trail.at(-1) === storedUri ? trail : [storedUri];
  const keptUri = save.isPending ? (trail.at(-1) ?? storedUri) : storedUri;
  const current = save.isPending ? trail : ownTrail;

  function follow(next: string[]): void {
    setTrail(next);
    const uri = next.at(-1) ?? '';
    const saving =
      'look' in sitting
        ? save.mutateAsync({ flowId: sitting.flow.flowId, ...keepPatch(sitting.look, uri) })
        : episodeEdits.apply(
            sitting.episode,
            changeShot(sitting.shot.id, () => ({ frameUri: uri })),
          );
    saving.catch((error: unknown) => toast.error(`Your choice was not saved. ${explain(error)}`));
  }

  if (!canEdit) return { keptUri };
  return {
    keptUri,
    keep: (uri) => uri !== keptUri && follow([...current, uri]),
    undo: current.length > 1 ? () => follow(current.slice(0, -1)) : undefined,
  };
}
