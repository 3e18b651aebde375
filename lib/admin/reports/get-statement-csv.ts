import { toCsv, type Cell } from '@/lib/platform/csv';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { readStatement } from './get-statement';
import { getStatementCsvContract, STATEMENT_NOTES, type Statement } from './get-statement.contract';
import type { Figures } from './report.contract';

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
      [`By ${dimension}`, 'Detail', ...Object.keys(COLUMNS)],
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
