import { toCsv, type Cell } from '@/lib/platform/csv';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { calendarIn } from './calendar.contract';
import { getLedgerCsvContract, MAX_CSV_ROWS } from './get-ledger-csv.contract';
import { KIND_NAMES, type Transfer } from './list-transfers.contract';
import { readMovements, readTransfers } from './read-ledger';
import { inSnapshot, readScope } from './scope';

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
    Reason: ({ kind, reason, job }) =>
      kind === 'release' && job?.isWrittenOff ? 'Written off' : reason,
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
