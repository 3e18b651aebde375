import { toCsv, type Cell } from '@/lib/platform/csv';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { calendarIn } from '@/lib/rules/calendar';
import { AppError } from '@/lib/rules/errors';
import { Prisma } from '@/prisma/client/client';
import { groupOf, totalsColumn, withAccountsMerged } from './dimensions';
import {
  getLedgerCsvContract,
  KIND_NAMES,
  listLedgerFiltersContract,
  listTransfersContract,
  MAX_CSV_ROWS,
  type Transfer,
} from './ledger.contract';
import { matchingTotals, readMovements, readTransfers } from './read-ledger';
import { JOB_DIMENSIONS, type Dimension, type Group } from './report.contract';
import { inSnapshot, readScope } from './scope';

export const listTransfers = defineOperation(
  listTransfersContract,
  ({ db }: Platform, { caller }, { limit, cursor, ...filter }) =>
    inSnapshot(db, async (tx) => {
      const scope = await readScope(tx, caller, filter);
      const found = await readTransfers(tx, scope, filter, limit + 1, numberCursor(cursor));
      const transfers = found.slice(0, limit);
      return {
        transfers,
        ...(await readMovements(tx, scope, filter)),
        nextCursor: found.length > limit ? String(transfers.at(-1)?.number) : undefined,
      };
    }),
);

export const listLedgerFilters = defineOperation(
  listLedgerFiltersContract,
  async ({ db }: Platform, { caller }, input) => {
    const scope = await readScope(db, caller, { ...input, timeZone: 'UTC' });
    // Every job that is in the ledger has a hold.
    const where = matchingTotals(scope, { kind: 'hold' });
    const lists = JOB_DIMENSIONS.map(
      (dimension) => Prisma.sql`
        SELECT ${dimension}::text AS dimension, ${groupOf(dimension)} AS "group"
        FROM (SELECT DISTINCT ${Prisma.raw(withAccountsMerged(dimension, totalsColumn(dimension)))} AS id FROM "LedgerTotal" t WHERE ${where}) AS grouped`,
    );
    const rows = await db.$queryRaw<{ dimension: Dimension; group: Group }[]>(
      Prisma.join(lists, ' UNION ALL '),
    );
    const choices = rows.map(({ dimension, group }) => ({ dimension, ...group }));
    return { choices: choices.sort((a, b) => a.label.localeCompare(b.label, 'en')) };
  },
);

function reasonOf({ kind, reason, job }: Transfer): string | undefined {
  if (kind !== 'release') return reason;
  if (job?.isWrittenOff) return 'Written off';
  return job?.isDelivered ? 'Delivered for less than was held' : undefined;
}

/** Spreadsheets refer to these by name or by position, so a new column goes last. */
function columnsIn(timeZone: string): Record<string, (transfer: Transfer) => Cell> {
  const { timeAt } = calendarIn(timeZone);
  return {
    Entry: ({ number }) => number,
    [`Time (${timeZone})`]: ({ at }) => timeAt(Date.parse(at)),
    Workspace: ({ workspaceName }) => workspaceName,
    Kind: ({ kind }) => KIND_NAMES[kind],
    Credits: ({ credits }) => credits,
    'Change in balance': ({ balanceChange }) => balanceChange,
    'Change in held': ({ heldChange }) => heldChange,
    Reason: reasonOf,
    'Made by': ({ madeBy }) => madeBy,
    Picture: ({ job }) => job?.title,
    Member: ({ job }) => job?.member,
    'Agent key': ({ job }) => job && (job.key ?? 'Unassigned'),
    Series: ({ job }) => job && (job.series ?? 'Unassigned'),
    Model: ({ job }) => job?.model,
    Provider: ({ job }) => job?.provider,
    'Job id': ({ job }) => job?.jobId,
    'Workspace id': ({ workspaceId }) => workspaceId,
    Timestamp: ({ at }) => at,
    'Job kind': ({ job }) => job?.kind,
  };
}

function tooMany(count: number): AppError {
  const [found, most] = [count, MAX_CSV_ROWS].map((number) => number.toLocaleString('en'));
  return new AppError(
    'too_large',
    `${found} entries match, and one file holds ${most}. Export fewer days at a time.`,
    { next: 'Narrow the dates or the other filters.' },
  );
}

export const getLedgerCsv = defineOperation(
  getLedgerCsvContract,
  async ({ db }: Platform, { caller }, filter) => {
    const transfers = await inSnapshot(db, async (tx) => {
      const scope = await readScope(tx, caller, filter);
      const { count } = await readMovements(tx, scope, filter);
      if (count > MAX_CSV_ROWS) throw tooMany(count);
      return readTransfers(tx, scope, filter, MAX_CSV_ROWS);
    });
    const columns = columnsIn(filter.timeZone);
    const cells = Object.values(columns);
    const rows = transfers.reverse().map((transfer) => cells.map((cellOf) => cellOf(transfer)));
    const name = ['ledger', filter.from && `from-${filter.from}`, filter.to && `to-${filter.to}`];
    return {
      fileName: `${name.filter(Boolean).join('-')}.csv`,
      csv: toCsv([Object.keys(columns), ...rows]),
    };
  },
);
