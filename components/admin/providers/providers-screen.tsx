'use client';

import type { ReactNode } from 'react';
import { ScreenHeading } from '@/components/shell/screen';
import { LoadFailure } from '@/components/ui/load-failure';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { useOperation } from '@/lib/client/use-operation';
import { Catalog } from './catalog';
import { ProviderRow } from './provider-row';

/** No event tells of a pause's start or end. */
const POLL_MS = 10_000;

export function ProvidersScreen(): ReactNode {
  return (
    <div className="max-w-5xl">
      <ScreenHeading
        title="Providers and prices"
        lead="Who draws the pictures, and what each one costs in credits."
      />
      <Section
        title="Providers"
        description="A key is stored encrypted, tested for free, and never shown again."
      >
        <ProviderList />
      </Section>
      <Section
        title="Models and prices"
        description="The built-in prices are one credit for each US cent. A new price applies to new jobs only. The default draws for every series that has not chosen a model."
      >
        <Catalog />
      </Section>
    </div>
  );
}

function ProviderList(): ReactNode {
  const query = useOperation('list_providers', {}, { pollAfterMs: () => POLL_MS });
  if (query.isPending) return <Skeleton className="flex flex-col gap-px" block="h-18" count={5} />;
  if (!query.data) return <LoadFailure what="the providers" query={query} />;
  return (
    <ul aria-label="Providers" className="divide-y card">
      {query.data.providers.map((entry) => (
        <ProviderRow key={entry.provider} entry={entry} />
      ))}
    </ul>
  );
}
