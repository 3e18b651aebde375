import type { ReactNode } from 'react';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import type { LookTarget } from '@/lib/client/draw-target';
import { useFormEdit } from '@/lib/client/edits/use-form-edit';
import { paths } from '@/lib/client/paths';
import type { Look } from '@/lib/rules/looks';
import { newEntryId } from '@/lib/rules/patches/entry-id';

interface NewOutfitDialogProps {
  target: LookTarget;
  outfits: Look[];
  /** Gets the address of the new outfit's tab. */
  onAdded: (address: string) => void;
  onClose: () => void;
}

export function NewOutfitDialog({
  target,
  outfits,
  onAdded,
  onClose,
}: NewOutfitDialogProps): ReactNode {
  const { flowId } = target.flow;
  const { id } = target.look.design;
  const save = useFormEdit('Added an outfit');

  function add(name: string, description: string): Promise<unknown> {
    const outfit = newEntryId('outfit');
    return save.mutateAsync(
      { newIds: [outfit], characters: [{ id, outfits: [{ id: outfit, name, description }] }] },
      {
        onSuccess() {
          onAdded(paths.entry(flowId, id, { outfit }));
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
