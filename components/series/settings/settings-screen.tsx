'use client';

import type { ReactNode } from 'react';
import { Archive, Copy } from 'lucide-react';
import { SavedField } from '@/components/editing/saved-field';
import { SpacesuitField } from '@/components/editing/spacesuit-field';
import { seriesTrail, WithSeries } from '@/components/editing/with-series';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { KIND_WORDS } from '@/lib/client/designs';
import { useCanEdit, useIsEditor } from '@/lib/client/session';
import type { Flow } from '@/lib/series/flow.contract';
import { useSeriesActions } from '../list/use-series-actions';
import { SavedStyleOptions } from '../style/saved-style-options';
import { AspectRatioChoice } from './aspect-ratio-choice';
import { DefaultModelChoice } from './default-model-choice';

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
            <SavedStyleOptions flow={flow} />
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
          <SeriesActions flow={flow} />
        </Screen>
      )}
    </WithSeries>
  );
}

function SeriesActions({ flow }: { flow: Flow }): ReactNode {
  const { duplicate, archive } = useSeriesActions(flow.flowId);
  if (!useIsEditor()) return null;
  return (
    <Section
      title="Duplicate or archive"
      description="A duplicate has the same cast and pictures, and is free. An archived series leaves the list and is read-only until you restore it."
    >
      <div className="flex flex-wrap gap-2">
        <Button icon={Copy} busy={duplicate.isPending} onClick={duplicate.run}>
          Duplicate series
        </Button>
        {!flow.archived && (
          <Button icon={Archive} busy={archive.isPending} onClick={archive.run}>
            Archive series
          </Button>
        )}
      </div>
    </Section>
  );
}
