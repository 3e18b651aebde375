'use client';

import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { PausedProviders } from '@/components/jobs/paused-providers';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { LoadFailure } from '@/components/ui/load-failure';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { countOf } from '@/lib/client/format';
import { useOperation } from '@/lib/client/use-operation';
import { Figures } from './figures';
import { ModelSummary } from './model-summary';
import { TopUpForm } from './top-up-form';

export function CreditsScreen(): ReactNode {
  const balance = useOperation('get_balance', {});
  return (
    <Screen title="Credits" layout="narrow">
      <ScreenHeading
        title="Credits"
        lead="You pay for a picture once, and only when it has arrived."
      />
      <div className="mb-8">
        {balance.isLoadingError ? (
          <LoadFailure what="the balance" query={balance} />
        ) : (
          <Figures
            figures={[
              {
                label: 'Available',
                credits: balance.data?.available,
                note: 'For you and your agents',
              },
              { label: 'Held', credits: balance.data?.held, note: 'For pictures on their way' },
              { label: 'Spent', credits: balance.data?.spent, note: 'On pictures that arrived' },
            ]}
          />
        )}
      </div>
      <Section
        title="Top up"
        description="Credits are this studio’s own spending limit. Adding them pays nobody: a provider bills you for what it draws."
      >
        <TopUpForm onGranted={(credits) => toast.success(`Added ${countOf(credits, 'credit')}`)} />
      </Section>
      <Section title="Prices" description="For one picture.">
        <PausedProviders />
        <PriceList />
      </Section>
    </Screen>
  );
}

function PriceList(): ReactNode {
  const catalog = useOperation('list_models', {});
  if (catalog.isPending) return <Skeleton block="h-20" />;
  if (!catalog.data) return <LoadFailure what="the prices" query={catalog} />;
  return (
    <ul className="divide-y card">
      {catalog.data.models.map((model) => (
        <li key={model.id} className="flex p-4">
          <ModelSummary model={model} />
        </li>
      ))}
    </ul>
  );
}
