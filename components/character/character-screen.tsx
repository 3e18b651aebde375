'use client';

import { UserRoundX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Screen } from '@/components/shell/screen';
import { seriesTrail, WithSeries } from '@/components/shell/with-series';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Skeleton } from '@/components/ui/skeleton';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { wardrobeOf } from '@/lib/client/wardrobe';
import type { Character, Flow } from '@/lib/flows/flow.contract';
import { Candidates } from './candidates';
import { CastStepper } from './cast-stepper';
import { CharacterDetails } from './character-details';
import { GenerateBar } from './generate-bar';
import { OutfitTabs } from './outfit-tabs';

const COLUMNS_CLASS =
  'grid flex-1 grid-cols-1 content-start md:grid-cols-[19rem_minmax(0,1fr)] md:content-stretch';

export function CharacterScreen({
  flowId,
  characterId,
}: {
  flowId: string;
  characterId: string;
}): ReactNode {
  return (
    <WithSeries
      flowId={flowId}
      layout="full"
      skeleton={<Skeleton className={COLUMNS_CLASS} block="m-5 min-h-60" count={2} />}
    >
      {(flow) => {
        const character = flow.characters.find(({ id }) => id === characterId);
        return character ? (
          <Workbench flow={flow} character={character} />
        ) : (
          <NotInCast flow={flow} />
        );
      }}
    </WithSeries>
  );
}

function Workbench({ flow, character }: { flow: Flow; character: Character }): ReactNode {
  const [modelId, setModelId] = useState<string>();
  const canEdit = useCanEdit();
  const outfitKey = useSearchParams().get('outfit');
  const looks = wardrobeOf(character);
  const sitting = { flow, character, look: looks.find(({ key }) => key === outfitKey) ?? looks[0] };
  return (
    <Screen
      title={character.name}
      trail={seriesTrail(flow)}
      layout="full"
      tools={<CastStepper flow={flow} character={character} />}
    >
      <h1 className="sr-only">{character.name}</h1>
      <div className={COLUMNS_CLASS}>
        <CharacterDetails sitting={sitting} />
        <OutfitTabs sitting={sitting}>
          {canEdit ? (
            <GenerateBar sitting={sitting} modelId={modelId} onModelChange={setModelId} />
          ) : (
            <h2 className="text-base font-semibold">Candidates</h2>
          )}
          <Candidates sitting={sitting} />
        </OutfitTabs>
      </div>
    </Screen>
  );
}

function NotInCast({ flow }: { flow: Flow }): ReactNode {
  return (
    <Screen title="Character" trail={seriesTrail(flow)} layout="narrow">
      <EmptyState
        icon={UserRoundX}
        heading="h1"
        title="This character is not in the cast"
        actions={<LinkButton href={paths.cast(flow.flowId)}>See the cast</LinkButton>}
      >
        They may have been removed, or the address may be mistyped.
      </EmptyState>
    </Screen>
  );
}
