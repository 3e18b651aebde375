import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Initial } from '@/components/ui/initial';
import { Picture } from '@/components/ui/picture';
import { outfitLabel } from '@/lib/client/designs';
import { useCanEdit } from '@/lib/client/session';
import { findByName, nameKey } from '@/lib/rules/names';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import type { Worn } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';

interface WornListProps {
  flow: Flow;
  worn: Worn[];
  /** For a shot: the scene's outfits, which hold unless it has its own. */
  inherited?: Worn[];
  onDress: (name: string, outfit: string) => void;
  onRemove?: (name: string) => void;
}

/** Characters, each with a choice of outfit. */
export function WornList({ flow, worn, inherited, onDress, onRemove }: WornListProps): ReactNode {
  const canEdit = useCanEdit();
  return (
    <ul className="flex flex-col gap-1.5">
      {worn.map(({ name, outfit }) => {
        const character = findByName(flow.characters, name);
        const own = character?.outfits.filter((one) => nameKey(one.name) !== SPACESUIT) ?? [];
        const usual = inherited && (findByName(inherited, name)?.outfit || EVERYDAY);
        const value = outfit || usual;
        const wardrobe = new Set([
          EVERYDAY,
          ...(flow.spacesuitDesign ? [SPACESUIT] : []),
          ...own.map((one) => one.name),
          ...[usual, outfit].flatMap((one) => one || []),
        ]);
        return (
          <li key={name} className="flex items-center gap-2.5">
            {character?.referenceImageUri ? (
              <Picture
                uri={character.referenceImageUri}
                alt=""
                width={160}
                crop
                className="size-11 shrink-0 rounded-md bg-well"
              />
            ) : (
              <Initial name={name} className="size-11 rounded-md bg-well" />
            )}
            <div className="min-w-0 flex-1">
              <bdi className="block truncate text-left">{name}</bdi>
              <select
                aria-label={`Outfit of ${name}`}
                disabled={!canEdit}
                value={value}
                className="-ml-1 field-sizing-content h-6 max-w-full cursor-pointer truncate rounded-md bg-transparent pr-1 text-base text-muted *:bg-raised *:text-ink enabled:hover:text-ink disabled:cursor-default disabled:appearance-none disabled:pl-1 sm:text-[13px]"
                onChange={({ target }) => onDress(name, target.value === usual ? '' : target.value)}
              >
                {[...wardrobe].map((one) => (
                  <option key={one} value={one}>
                    {outfitLabel(one)}
                    {one === usual && ', as in the scene'}
                  </option>
                ))}
              </select>
            </div>
            {canEdit && onRemove && (
              <IconButton
                label={`Take ${name} out of the shot`}
                icon={X}
                className="-mx-1"
                onClick={() => onRemove(name)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
