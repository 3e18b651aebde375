import type { Queries } from '@/lib/platform/database/connection';
import type { Platform } from '@/lib/platform/platform';
import { invalidField } from '@/lib/rules/errors';
import { quoteNames } from '@/lib/rules/names';
import type { Providers } from '../providers';
import { modelSchema, type Model } from './model.contract';

export interface ProviderServices extends Platform {
  providers: Providers;
}

export interface Catalog {
  version: number;
  /** Validly priced, at a provider that is set up. The first is the studio's default. */
  usable: Model[];
  /** Why each of the other entries cannot be used. */
  unusable: Map<string, string>;
}

export async function readCatalog(db: Queries, providers: Providers): Promise<Catalog> {
  const adapters = await providers.read(db);
  // One statement, so that the version is the version of these prices.
  const rows = await db.$queryRaw<{ id: string | null; definition: unknown; version: number }[]>`
    SELECT m.id, m.definition, i."catalogVersion" AS version
    FROM "Installation" i LEFT JOIN "CatalogModel" m ON NOT m.removed ORDER BY m.position, m.id`;
  const catalog: Catalog = { version: rows[0]?.version ?? 0, usable: [], unusable: new Map() };
  for (const { id, definition } of rows) {
    if (id === null) continue;
    const { data: model, error } = modelSchema.safeParse(definition);
    if (!model)
      catalog.unusable.set(id, `its catalog entry has no valid ${error.issues[0]?.path.join('.')}`);
    else if (adapters[model.provider]) catalog.usable.push(model);
    else catalog.unusable.set(id, `its provider, ${model.provider}, is not set up`);
  }
  return catalog;
}

/** The model of that id, or the studio's default. It never stands in for one that was named. */
export function chooseModel(catalog: Catalog, id: string | undefined, field = 'model'): Model {
  const model = id ? catalog.usable.find((usable) => usable.id === id) : catalog.usable[0];
  if (model) return model;
  const why = catalog.unusable.get(id ?? '') ?? 'there is no such model';
  throw invalidField(
    field,
    `"${id ?? 'default'}" cannot be used: ${why}`,
    `Name one of the models that list_models offers: ${quoteNames(catalog.usable.map((usable) => usable.id))}.`,
  );
}
