import type { ReactNode } from 'react';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { countOf, isolate } from '@/lib/client/format';
import { useSaveFlow } from '@/lib/client/use-action';
import { wardrobeOf } from '@/lib/client/wardrobe';
import type { Character } from '@/lib/flows/flow.contract';

interface RemoveCharacterDialogProps {
  flowId: string;
  character: Character;
  onClose: () => void;
}

export function RemoveCharacterDialog({
  flowId,
  character,
  onClose,
}: RemoveCharacterDialogProps): ReactNode {
  const save = useSaveFlow();
  const looks = wardrobeOf(character);
  const counts = {
    'own outfit': looks.filter(({ isOwn }) => isOwn).length,
    'kept picture': looks.filter(({ keptUri }) => keptUri).length,
  };
  const losses = Object.entries(counts).flatMap(([noun, count]) =>
    count ? countOf(count, noun) : [],
  );
  return (
    <ConfirmDialog
      title={`Remove ${isolate(character.name)}?`}
      consequence={`The series loses their ${new Intl.ListFormat('en-GB').format(['description', ...losses, 'any candidates'])}. Spent credits are not returned.`}
      action="Remove character"
      progress={save}
      onConfirm={() => save.mutate({ flowId, remove: [character.id] }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}
