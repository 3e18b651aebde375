import type { ReactNode } from 'react';
import { DESCRIPTION_EXAMPLE } from '@/components/cast/new-character-dialog';
import { Portrait } from '@/components/cast/portrait';
import { SavedField } from '@/components/drafts/saved-field';
import type { Sitting } from './sitting';

export function CharacterDetails({
  sitting: { flow, character },
}: {
  sitting: Sitting;
}): ReactNode {
  const owner = { flowId: flow.flowId, characterId: character.id };
  return (
    <section aria-label="Character" className="border-b md:border-r md:border-b-0">
      <div className="grid grid-cols-[6rem_minmax(0,1fr)] gap-5 p-4 sm:px-5 md:sticky md:top-14 md:max-h-[calc(100dvh-3.5rem)] md:auto-rows-max md:grid-cols-1 md:overflow-y-auto">
        <figure>
          <figcaption className="mb-1.5 font-medium">Reference</figcaption>
          <div className="overflow-hidden card">
            <Portrait
              uri={character.referenceImageUri}
              alt={`The reference picture of ${character.name}`}
            />
          </div>
        </figure>
        <SavedField flow={flow} field={{ ...owner, name: 'name' }} label="Name" />
        <div className="col-span-full">
          <SavedField
            flow={flow}
            field={{ ...owner, name: 'visualDescription' }}
            label="Description"
            hint="Age, skin, hair, build and everyday clothes."
            placeholder={DESCRIPTION_EXAMPLE}
          />
        </div>
      </div>
    </section>
  );
}
