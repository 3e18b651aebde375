import { chosenWorkspace } from '@/lib/accounts/workspaces';
import type { Caller } from '@/lib/platform/caller';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { addDays, calendarIn } from '@/lib/rules/calendar';
import { invalidField } from '@/lib/rules/errors';
import { Prisma } from '@/prisma/client/client';
import { allOf } from './dimensions';

/** The workspace and the stretch of time that a report covers. What is absent is not limited. */
export interface Scope {
  workspaceId?: string;
  startsAt?: Date;
  endsAt?: Date;
}

interface ScopeInput {
  workspaceId?: string;
  from?: string;
  to?: string;
  timeZone: string;
}

export async function readScope(
  db: Queries,
  caller: Caller,
  { workspaceId, from, to, timeZone }: ScopeInput,
): Promise<Scope> {
  if (from && to && to < from) throw invalidField('to', 'The last day is before the first');
  const { startOf } = calendarIn(timeZone);
  return {
    workspaceId: workspaceId && (await chosenWorkspace(db, caller, workspaceId)),
    startsAt: from ? startOf(from) : undefined,
    endsAt: to ? startOf(addDays(to, 1)) : undefined,
  };
}

function within(scope: Scope, workspace: Prisma.Sql, time: Prisma.Sql): Prisma.Sql {
  const { workspaceId, startsAt, endsAt } = scope;
  return allOf([
    workspaceId && Prisma.sql`${workspace} = ${workspaceId}`,
    startsAt && Prisma.sql`${time} >= ${startsAt}`,
    endsAt && Prisma.sql`${time} < ${endsAt}`,
  ]);
}

export function transfersWithin(scope: Scope): Prisma.Sql {
  return within(scope, Prisma.sql`t."workspaceId"`, Prisma.sql`t."createdAt"`);
}

export function jobsWithin(scope: Scope, time: Prisma.Sql): Prisma.Sql {
  return within(scope, Prisma.sql`j."workspaceId"`, time);
}

/** A report's figures agree with each other, even while credits move. */
export function inSnapshot<Result>(
  db: Database,
  read: (tx: Queries) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(read, { isolationLevel: 'RepeatableRead' });
}
