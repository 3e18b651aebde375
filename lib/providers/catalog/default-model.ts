import type { Queries } from '@/lib/platform/database/connection';
import { modelsOf, readCatalog, type ProviderServices } from './catalog';
import { firstPosition } from './change-catalog';
import type { Model } from './model.contract';

export type DefaultChoice = Pick<Model, 'id' | 'label' | 'provider' | 'estimatedCostUsd'>;

/**
 * Each provider's first model, where a key in the settings would make a paid one the default. Such a
 * key may be there for another program. Empty where there is nothing to ask.
 */
export async function defaultChoices({
  db,
  providers,
}: ProviderServices): Promise<DefaultChoice[]> {
  const usable = modelsOf(await readCatalog(db, providers), 'picture');
  if (!usable[0]?.estimatedCostUsd) return [];
  return usable
    .filter((model) => model === usable.find(({ provider }) => provider === model.provider))
    .map(({ id, label, provider, estimatedCostUsd }) => ({
      id,
      label,
      provider,
      estimatedCostUsd,
    }));
}

/** The entry does not count as edited, so new releases still bring its prices up to date. */
export async function makeDefault(tx: Queries, id: string): Promise<void> {
  const rows = await tx.catalogModel.findMany({ orderBy: { position: 'asc' }, take: 1 });
  await tx.catalogModel.update({ where: { id }, data: { position: firstPosition(rows) } });
}
