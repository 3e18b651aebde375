import { Plus, Shirt } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import { Picture } from '@/components/ui/picture';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import { useCanEdit } from '@/lib/client/session';
import { useSaveFlow } from '@/lib/client/use-action';
import { wardrobeOf } from '@/lib/client/wardrobe';
import { EVERYDAY, findByName } from '@/lib/platform/names';
import { OutfitDetails } from './outfit-details';
import type { Sitting } from './sitting';

function showOutfit(key: string): void {
  const { pathname, search } = location;
  const wanted = key === EVERYDAY ? '' : `?outfit=${key}`;
  // A click chooses a tab twice, by the press and by the focus. Back should need one step.
  if (wanted !== search) history.pushState(null, '', pathname + wanted);
}

export function OutfitTabs({
  sitting,
  children,
}: {
  sitting: Sitting;
  children: ReactNode;
}): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const canEdit = useCanEdit();
  const { character, look } = sitting;
  return (
    <Tabs value={look.key} onValueChange={showOutfit}>
      <div className="flex items-center gap-1 border-b px-1 sm:px-3">
        <TabList aria-label="Outfit">
          {wardrobeOf(character).map(({ key, label, keptUri }) => (
            <Tab key={key} value={key}>
              {keptUri ? (
                <Picture uri={keptUri} alt="" width={160} crop className="size-6 rounded-md" />
              ) : (
                <Shirt className="mx-1 size-4" />
              )}
              <bdi className="max-w-40 truncate">{label}</bdi>
            </Tab>
          ))}
        </TabList>
        {canEdit && (
          <Button variant="ghost" size="small" icon={Plus} onClick={() => setAdding(true)}>
            <span className="max-sm:sr-only">Add outfit</span>
          </Button>
        )}
      </div>
      <TabPanel
        key={look.key}
        value={look.key}
        tabIndex={-1}
        className="flex flex-col gap-4 p-4 outline-none sm:px-6"
      >
        <OutfitDetails sitting={sitting} />
        {children}
      </TabPanel>
      {isAdding && <NewOutfitDialog sitting={sitting} onClose={() => setAdding(false)} />}
    </Tabs>
  );
}

function NewOutfitDialog({
  sitting: { flow, character },
  onClose,
}: {
  sitting: Sitting;
  onClose: () => void;
}): ReactNode {
  const save = useSaveFlow();

  function add(name: string, description: string): void {
    const characters = [{ id: character.id, outfits: [{ name, description }] }];
    save.mutate(
      { flowId: flow.flowId, baseVersion: flow.version, characters },
      {
        onSuccess(saved) {
          const outfits = saved.characters.find(({ id }) => id === character.id)?.outfits ?? [];
          showOutfit(findByName(outfits, name)?.id ?? EVERYDAY);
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
      taken={wardrobeOf(character)}
      progress={save}
      onSubmit={add}
      onClose={onClose}
    />
  );
}
