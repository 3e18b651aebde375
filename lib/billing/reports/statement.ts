import { databaseTime } from '@/lib/credits/ledger';
import type { Caller } from '@/lib/platform/caller';
import { toCsv, type Cell } from '@/lib/platform/csv';
import type { Database } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { addMonths, calendarIn } from '@/lib/rules/calendar';
import type { Movements, TransferKind } from './ledger.contract';
import { changesOf, readMovements } from './read-ledger';
import { readTotals, sumOf } from './read-totals';
import type { Dimension, Figures } from './report.contract';
import { inSnapshot, readScope } from './scope';
import {
  getStatementContract,
  getStatementCsvContract,
  STATEMENT_NOTES,
  type Statement,
  type StatementInput,
} from './statement.contract';

type Position = Statement['opening'];

const BREAKDOWNS: Dimension[] = ['provider', 'member', 'key', 'series', 'jobKind'];

/** A month of pictures alone needs no table by kind: it would only repeat the total. */
function isWorthShowing({ dimension, rows }: Statement['breakdowns'][number]): boolean {
  return dimension !== 'jobKind' || rows.some(({ id }) => id !== 'picture');
}

function positionAfter(start: Position, movements: Movements): Position {
  return Object.entries(movements).reduce((position, [kind, credits]) => {
    const { balance, held } = changesOf(kind as TransferKind, credits);
    return { balance: position.balance + balance, held: position.held + held };
  }, start);
}

export function readStatement(
  db: Database,
  caller: Caller,
  input: StatementInput,
): Promise<Statement> {
  const { month, timeZone } = input;
  const { startOf } = calendarIn(timeZone);
  const startsAt = startOf(`${month}-01`);
  const endsAt = startOf(`${addMonths(month, 1)}-01`);
  return inSnapshot(db, async (tx) => {
    const { workspaceId } = await readScope(tx, caller, input);
    const scope = { workspaceId, startsAt, endsAt };
    const workspace = workspaceId
      ? await tx.workspace.findUnique({ where: { id: workspaceId } })
      : null;
    const { totals: earlier } = await readMovements(tx, { workspaceId, endsAt: startsAt });
    const opening = positionAfter({ balance: 0, held: 0 }, earlier);
    const { totals: movements } = await readMovements(tx, scope);
    const dimensions: Dimension[] = workspace ? BREAKDOWNS : [...BREAKDOWNS, 'workspace'];
    const breakdowns = await readTotals(tx, scope, dimensions);
    return {
      month,
      timeZone,
      workspaceName: workspace?.name,
      startsAt: startsAt.toISOString(),
      endsAt: endsAt.toISOString(),
      preparedAt: (await databaseTime(tx)).toISOString(),
      opening,
      granted: movements.grant,
      revoked: movements.revoke,
      charged: movements.capture,
      refunded: movements.refund,
      closing: positionAfter(opening, movements),
      total: sumOf(breakdowns[0]?.rows ?? []),
      breakdowns: breakdowns.filter(isWorthShowing),
    };
  });
}

export const getStatement = defineOperation(
  getStatementContract,
  ({ db }: Platform, { caller }, input) => readStatement(db, caller, input),
);

/** Spreadsheets refer to these by name or by position, so a new column goes last. */
const COLUMNS: Record<string, keyof Figures> = {
  Pictures: 'pictures',
  'Credits charged': 'chargedCredits',
  'Credits refunded': 'refundedCredits',
  'Net credits': 'netCredits',
  'Write-offs': 'writeOffs',
  'Credits written off': 'writeOffCredits',
  'Reported USD': 'reportedUsd',
  'Estimated USD': 'estimatedUsd',
  'USD of both for failed jobs': 'unchargedUsd',
  'Jobs charged': 'chargedJobs',
};

const cellsOf = (figures: Figures): Cell[] => Object.values(COLUMNS).map((name) => figures[name]);

function rowsOf({ opening, closing, total, ...statement }: Statement): Cell[][] {
  return [
    ['Flow Studio statement', statement.month],
    ['Workspace', statement.workspaceName ?? 'All workspaces'],
    ['Time zone', statement.timeZone],
    ['From', statement.startsAt],
    ['Until', statement.endsAt],
    ['Prepared', statement.preparedAt],
    ['Status', statement.preparedAt < statement.endsAt ? 'Month not over' : 'Month over'],
    [],
    ['Balance', 'Credits'],
    ['Opening balance', opening.balance],
    ['Granted', statement.granted],
    ['Revoked', -statement.revoked],
    ['Charged', -statement.charged],
    ['Refunded', statement.refunded],
    ['Closing balance', closing.balance],
    [],
    ['Held at opening', opening.held],
    ['Held at closing', closing.held],
    ['Written off', total.writeOffCredits],
    ...statement.breakdowns.flatMap(({ dimension, rows }) => [
      [],
      [`By ${dimension === 'jobKind' ? 'job kind' : dimension}`, 'Detail', ...Object.keys(COLUMNS)],
      ...rows.map((row) => [row.label, row.detail, ...cellsOf(row)]),
      ['Total', undefined, ...cellsOf(total)],
    ]),
    [],
    ...STATEMENT_NOTES.map((note) => [note]),
  ];
}

export const getStatementCsv = defineOperation(
  getStatementCsvContract,
  async ({ db }: Platform, { caller }, input) => ({
    fileName: `statement-${input.month}-${input.workspaceId ?? 'all'}.csv`,
    csv: toCsv(rowsOf(await readStatement(db, caller, input))),
  }),
);
