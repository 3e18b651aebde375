'use client';

import { Plus, SearchX, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { seriesTrail, WithSeries } from '@/components/shell/with-series';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchBox } from '@/components/ui/search-box';
import { Skeleton } from '@/components/ui/skeleton';
import { countOf, formatNumber } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import type { Character, Flow } from '@/lib/flows/flow.contract';
import { nameKey } from '@/lib/platform/names';
import { CharacterCard } from './character-card';
import { NewCharacterDialog } from './new-character-dialog';
import { RemoveCharacterDialog } from './remove-character-dialog';

const GRID_CLASS = 'tiles-40 gap-3 sm:tiles-60 sm:gap-5';
/** A smaller cast is seen at a glance. */
const SEARCHABLE_FROM = 9;

export function CastScreen({ flowId }: { flowId: string }): ReactNode {
  return (
    <WithSeries
      flowId={flowId}
      layout="wide"
      skeleton={<Skeleton className={`mt-21 ${GRID_CLASS}`} block="aspect-3/4" count={4} />}
    >
      {(flow) => <Cast flow={flow} />}
    </WithSeries>
  );
}

function summaryOf(cast: Character[]): string {
  if (cast.length === 0) return 'The characters of this series.';
  const keptCount = cast.filter(({ referenceImageUri }) => referenceImageUri).length;
  return `${countOf(cast.length, 'character')}, ${formatNumber(keptCount)} with a reference picture.`;
}

function Cast({ flow }: { flow: Flow }): ReactNode {
  const [search, setSearch] = useState('');
  const [isAdding, setAdding] = useState(false);
  const [doomed, setDoomed] = useState<Character>();
  const canEdit = useCanEdit();
  const cast = flow.characters;
  const found = cast.filter(({ name, aliases }) =>
    [name, ...aliases].some((known) => nameKey(known).includes(nameKey(search))),
  );
  const addButton = canEdit && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      Add character
    </Button>
  );

  return (
    <Screen title="Cast" trail={seriesTrail(flow)} layout="wide">
      <ScreenHeading title="Cast" lead={summaryOf(cast)}>
        {(cast.length >= SEARCHABLE_FROM || search) && (
          <SearchBox label="Search the cast" value={search} onChange={setSearch} />
        )}
        {cast.length > 0 && addButton}
      </ScreenHeading>
      {cast.length === 0 && !canEdit ? (
        <EmptyState icon={Users} title="No characters yet">
          They appear here as soon as an editor or an agent adds one.
        </EmptyState>
      ) : cast.length === 0 ? (
        <EmptyState icon={Users} title="Who is this series about?" actions={addButton}>
          Add a character and describe how they look. The picture that you keep becomes their
          reference.
        </EmptyState>
      ) : found.length === 0 ? (
        <EmptyState icon={SearchX} title="Nobody has that name">
          Try a part of the name, or clear the search.
        </EmptyState>
      ) : (
        <ul className={GRID_CLASS}>
          {found.map((character) => (
            <CharacterCard
              key={character.id}
              flowId={flow.flowId}
              character={character}
              onRemove={canEdit ? setDoomed : undefined}
            />
          ))}
        </ul>
      )}
      {isAdding && <NewCharacterDialog flow={flow} onClose={() => setAdding(false)} />}
      {doomed && (
        <RemoveCharacterDialog
          flowId={flow.flowId}
          character={doomed}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Screen>
  );
}
