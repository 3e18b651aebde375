import { useMutation } from '@tanstack/react-query';
import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { Scene } from '@/lib/flows/episodes/episode.contract';
import type { MarksOf } from './marks';
import type { BoardActions } from './use-board-actions';

export function hasFirstsToKeep({ shots }: Scene, marksOf: MarksOf): boolean {
  return shots.some(({ id, frameUri }) => !frameUri && marksOf(id).waitingUri);
}

interface KeepFirstButtonProps {
  scenes: Scene[];
  marksOf: MarksOf;
  actions: BoardActions;
}

export function KeepFirstButton({ scenes, marksOf, actions }: KeepFirstButtonProps): ReactNode {
  const keep = useMutation({ mutationFn: () => actions.keepFirst() });
  if (!scenes.some((scene) => hasFirstsToKeep(scene, marksOf))) return null;
  return (
    <Button icon={CheckCheck} busy={keep.isPending} onClick={() => keep.mutate()}>
      Keep the first for every empty shot
    </Button>
  );
}
