import type { ReactNode } from 'react';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import type { Sitting } from '@/lib/client/designs';
import { paths } from '@/lib/client/paths';
import { useSaveFlow } from '@/lib/client/use-action';
import type { Look } from '@/lib/generation/looks.contract';
import { findByName } from '@/lib/platform/names';

interface NewOutfitDialogProps {
  sitting: Sitting;
  outfits: Look[];
  /** Gets the address of the new outfit's tab. */
  onAdded: (address: string) => void;
  onClose: () => void;
}

export function NewOutfitDialog({
  sitting,
  outfits,
  onAdded,
  onClose,
}: NewOutfitDialogProps): ReactNode {
  const { flowId, version } = sitting.flow;
  const { id } = sitting.look.design;
  const save = useSaveFlow();

  function add(name: string, description: string): void {
    save.mutate(
      { flowId, baseVersion: version, characters: [{ id, outfits: [{ name, description }] }] },
      {
        onSuccess({ characters }) {
          const saved = characters.find((one) => one.id === id)?.outfits ?? [];
          onAdded(paths.entry(flowId, id, { outfit: findByName(saved, name)?.id }));
          onClose();
        },
      },
    );
  }

  return (
    <NewEntryDialog
      title="Add an outfit"
      description="Describe only the clothes. The face comes from the kept everyday picture."
      textLabel="Outfit description"
      textExample="A long yellow raincoat and black boots"
      action="Add outfit"
      taken={outfits.map(({ subject }) => ({ name: subject.outfit ?? '' }))}
      progress={save}
      onSubmit={add}
      onClose={onClose}
    />
  );
}
