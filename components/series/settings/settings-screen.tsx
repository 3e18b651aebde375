'use client';

import type { ReactNode } from 'react';
import { SavedField } from '@/components/editing/saved-field';
import { SpacesuitField } from '@/components/editing/spacesuit-field';
import { seriesTrail, WithSeries } from '@/components/editing/with-series';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { KIND_WORDS } from '@/lib/client/designs';
import { useCanEdit, useIsEditor } from '@/lib/client/session';
import { AspectRatioChoice } from './aspect-ratio-choice';
import { DefaultModelChoice } from './default-model-choice';
import { Housekeeping } from './housekeeping';

export function SettingsScreen({ flowId }: { flowId: string }): ReactNode {
  const readOnly = useIsEditor()
    ? 'Restore the series to change these.'
    : 'As a viewer, you cannot change these.';
  const lead = useCanEdit() ? 'Changes save by themselves.' : readOnly;
  return (
    <WithSeries
      flowId={flowId}
      layout="narrow"
      skeleton={<Skeleton className="mt-21 grid gap-8" block="h-44" count={3} />}
    >
      {(flow) => (
        <Screen title="Settings" trail={seriesTrail(flow)} layout="narrow">
          <ScreenHeading title="Settings" lead={lead} />
          <Section title="Series">
            <SavedField holder={flow} field={{ flowId, name: 'name' }} label="Name" />
          </Section>
          <Section
            title="Look"
            description="Shapes the pictures drawn from now on. Kept pictures stay, and are marked if this outdates them."
          >
            <SavedField
              holder={flow}
              field={{ flowId, name: 'visualStyle' }}
              label="Visual style"
              hint={KIND_WORDS.style.hint}
              placeholder={KIND_WORDS.style.example}
            />
            <SpacesuitField flow={flow} />
            <AspectRatioChoice flow={flow} />
          </Section>
          <Section
            title="Drawing"
            description="Used by you and by agents, unless another model is chosen for a picture."
          >
            <DefaultModelChoice flow={flow} />
          </Section>
          <Housekeeping flow={flow} />
        </Screen>
      )}
    </WithSeries>
  );
}
