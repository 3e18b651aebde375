import { defineOperation } from '@/lib/platform/define-operation';
import { readCatalog, type ProviderServices } from './catalog';
import { listCatalogContract } from './list-catalog.contract';

export const listCatalog = defineOperation(
  listCatalogContract,
  async ({ db, providers }: ProviderServices) => {
    const { version, unusable } = await readCatalog(db, providers);
    const rows = await db.catalogModel.findMany({
      where: { removed: false },
      orderBy: [{ position: 'asc' }, { id: 'asc' }],
    });
    return {
      catalogVersion: version,
      entries: rows.map((row) => ({ ...row, problem: unusable.get(row.id) })),
    };
  },
);
