import { useState } from 'react';
import { toast } from 'sonner';
import { keepPatch } from '@/lib/assets/placement.contract';
import type { Sitting } from '@/lib/client/designs';
import { explain } from '@/lib/client/failures';
import { useCanEdit } from '@/lib/client/session';
import { useSaveFlow } from '@/lib/client/use-action';

export interface Keeping {
  keptUri: string;
  /** Absent for a viewer. */
  keep?: (uri: string) => void;
  /** Absent when the kept picture is not one that was kept here. */
  undo?: () => void;
}

export function useKeep({ flow, look }: Sitting): Keeping {
  const canEdit = useCanEdit();
  const save = useSaveFlow();
  /** The kept pictures in order, from the one that was there before the first Keep. */
  const [trail, setTrail] = useState<string[]>([]);
  const ownTrail = trail.at(-1) === look.keptUri ? trail : [look.keptUri];
  const keptUri = save.isPending ? (trail.at(-1) ?? look.keptUri) : look.keptUri;
  const current = save.isPending ? trail : ownTrail;

  function follow(next: string[]): void {
    setTrail(next);
    save
      .mutateAsync({ flowId: flow.flowId, ...keepPatch(look, next.at(-1) ?? '') })
      .catch((error: unknown) => toast.error(`Your choice was not saved. ${explain(error)}`));
  }

  if (!canEdit) return { keptUri };
  return {
    keptUri,
    keep: (uri) => uri !== keptUri && follow([...current, uri]),
    undo: current.length > 1 ? () => follow(current.slice(0, -1)) : undefined,
  };
}
