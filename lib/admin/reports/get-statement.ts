import { databaseTime } from '@/lib/credits/ledger';
import type { Caller } from '@/lib/platform/caller';
import type { Database } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { addMonths, calendarIn } from './calendar.contract';
import {
  getStatementContract,
  type Statement,
  type StatementInput,
} from './get-statement.contract';
import type { Movements, TransferKind } from './list-transfers.contract';
import { changesOf, readMovements } from './read-ledger';
import { readTotals, sumOf } from './read-totals';
import type { Dimension } from './report.contract';
import { inSnapshot, readScope } from './scope';

type Position = Statement['opening'];

const BREAKDOWNS: Dimension[] = ['provider', 'member', 'key', 'series'];

function after(start: Position, movements: Movements): Position {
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
    const opening = after({ balance: 0, held: 0 }, earlier);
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
      closing: after(opening, movements),
      total: sumOf(breakdowns[0]?.rows ?? []),
      breakdowns,
    };
  });
}

export const getStatement = defineOperation(
  getStatementContract,
  ({ db }: Platform, { caller }, input) => readStatement(db, caller, input),
);
