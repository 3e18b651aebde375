import { defineOperation } from '@/lib/platform/define-operation';
import { digestOf } from '@/lib/platform/ids';
import { isRecord, parseInput } from '@/lib/platform/parse-input';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { readCatalog, type ProviderServices } from './catalog';
import { changeCatalog, firstPosition } from './change-catalog';
import { withInputRates } from './input-rates';
import {
  listCatalogContract,
  removeModelContract,
  saveModelContract,
} from './manage-catalog.contract';
import { modelSchema } from './model.contract';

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

/** After every shipped model, today's and a later release's, so that adding one changes no default. */
const ADDED_POSITION = 1000;

export const saveModel = defineOperation(
  saveModelContract,
  async (platform: Platform, _call, input) => {
    const { copyOf, makeDefault, ...fields } = input;
    const { id } = fields;
    const catalogVersion = await changeCatalog(platform, async (tx, rows) => {
      const existing = rows.find((row) => row.id === id);
      const source = existing ?? rows.find((row) => row.id === copyOf);
      if (copyOf && !source) throw new AppError('not_found', `The catalog has no model ${copyOf}.`);
      const stored = isRecord(source?.definition) ? source.definition : {};
      const pricesOf = (entry: Record<string, unknown>): string =>
        digestOf([entry.priceCredits, entry.inputRates]);
      const repriced = !existing || pricesOf({ ...stored, ...fields }) !== pricesOf(stored);
      const today = new Date().toISOString().slice(0, 10);
      const definition = withInputRates(
        parseInput(modelSchema, { ...stored, ...(repriced && { asOf: today }), ...fields }),
      );
      if (definition.provider === 'sketch' && definition.inputRates?.creditsPerReference) {
        throw invalidField(
          'inputRates.creditsPerReference',
          'must be 0, because Sketch ignores most references',
        );
      }
      const position = makeDefault ? firstPosition(rows) : (existing?.position ?? ADDED_POSITION);
      const row = { id, position, definition, edited: true, removed: false };
      await tx.catalogModel.upsert({ where: { id }, create: row, update: row });
    });
    return { catalogVersion };
  },
);

export const removeModel = defineOperation(
  removeModelContract,
  async (platform: Platform, _call, { id }) => ({
    catalogVersion: await changeCatalog(platform, async (tx) => {
      // The row stays, or the next start would ship the model again.
      const { count } = await tx.catalogModel.updateMany({
        where: { id },
        data: { removed: true, edited: true },
      });
      if (count === 0) throw new AppError('not_found', `The catalog has no model ${id}.`);
    }),
  }),
);
