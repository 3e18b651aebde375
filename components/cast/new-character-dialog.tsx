import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import { paths } from '@/lib/client/paths';
import { useSaveFlow } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';
import { findByName } from '@/lib/platform/names';

export const DESCRIPTION_EXAMPLE =
  'A woman in her forties with brown skin, short grey curls, round glasses and a green jacket';

export function NewCharacterDialog({
  flow,
  onClose,
}: {
  flow: Flow;
  onClose: () => void;
}): ReactNode {
  const router = useRouter();
  const save = useSaveFlow();

  function add(name: string, visualDescription: string): void {
    save.mutate(
      // With baseVersion, a namesake that an agent has just added is not overwritten.
      { flowId: flow.flowId, baseVersion: flow.version, characters: [{ name, visualDescription }] },
      {
        onSuccess({ flowId, characters }) {
          const added = findByName(characters, name);
          if (added) router.push(paths.character(flowId, added.id));
          else onClose();
        },
      },
    );
  }

  return (
    <NewEntryDialog
      title="Add a character"
      description="Describe what an illustrator would need: age, skin, hair, build and clothes."
      textLabel="Description"
      textExample={DESCRIPTION_EXAMPLE}
      action="Add character"
      taken={flow.characters}
      progress={save}
      onSubmit={add}
      onClose={onClose}
    />
  );
}
