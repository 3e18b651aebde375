import type { Database, Queries } from '@/lib/platform/database/connection';
import { digestOf } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import type { CatalogModel } from '@/prisma/client/client';
import { announceProviders } from '../announce-providers';
import { withInputRates } from './input-rates';
import { modelSchema } from './model.contract';
import shippedModels from './shipped-models.json';

type Change = (tx: Queries, rows: CatalogModel[]) => Promise<unknown>;

/** The one way to write the catalog. Returns its version, which has risen if anything changed. */
function writeCatalog(db: Database, change: Change): Promise<number> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Installation" FOR NO KEY UPDATE`;
    const read = (): Promise<CatalogModel[]> =>
      tx.catalogModel.findMany({ orderBy: [{ position: 'asc' }, { id: 'asc' }] });
    const offered = (rows: CatalogModel[]): string =>
      digestOf(rows.filter((row) => !row.removed).map((row) => row.definition));
    const before = await read();
    await change(tx, before);
    const increment = offered(before) === offered(await read()) ? 0 : 1;
    return (
      await tx.installation.update({ where: { id: 1 }, data: { catalogVersion: { increment } } })
    ).catalogVersion;
  });
}

/** An administrator's edit, which open tabs hear of. Returns the catalog's version. */
export async function changeCatalog(platform: Platform, change: Change): Promise<number> {
  const version = await writeCatalog(platform.db, change);
  await announceProviders(platform);
  return version;
}

/** The position that puts an entry first, which makes it the default of its kind. */
export function firstPosition(rows: CatalogModel[]): number {
  return Math.min(0, rows[0]?.position ?? 0) - 1;
}

/**
 * Brings the entries that no administrator has edited up to this release's models and prices. An
 * edited one keeps its prices, and gains rates for its input if it has none.
 */
export async function syncCatalog(db: Database): Promise<void> {
  await writeCatalog(db, async (tx, rows) => {
    await tx.catalogModel.deleteMany({ where: { edited: false } });
    const putFirst = new Map(rows.flatMap((row) => (row.position < 0 ? [[row.id, row]] : [])));
    const data = shippedModels.map((definition, position) => ({
      id: definition.id,
      position: putFirst.get(definition.id)?.position ?? position,
      definition,
    }));
    await tx.catalogModel.createMany({ data, skipDuplicates: true });

    for (const { id, definition: stored, edited } of rows) {
      const model = edited && modelSchema.safeParse(stored).data;
      const definition = model && withInputRates(model);
      if (definition && definition !== model)
        await tx.catalogModel.update({ where: { id }, data: { definition } });
    }
  });
}
