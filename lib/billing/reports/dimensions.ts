import { Prisma } from '@/prisma/client/client';
import { UNASSIGNED, type Dimension } from './report.contract';

/** How a dimension splits jobs into groups. Each field is a SQL expression. */
export interface Grouping {
  /** The id of the group of a job `j`. */
  id: string;
  /** The label of a row `grouped` that has that id. Default: the id. */
  name?: string;
  /** What tells that row apart from another with the same label. */
  detail?: string;
}

const named = (table: string, column = 'name'): string =>
  `(SELECT ${column} FROM "${table}" WHERE id = grouped.id)`;
const workspaceOf = (table: string): string =>
  `(SELECT name FROM "Workspace" WHERE id = ${named(table, '"workspaceId"')})`;

/** A user's email address, without the suffix that `vacateAddress` gives a former account. */
const ADDRESS = `split_part(email, ' ', 1)`;
const SHOWN_ADDRESS = `CASE WHEN email = ${ADDRESS} THEN email ELSE 'formerly ' || ${ADDRESS} END`;

/**
 * Someone who was removed and joins again has a second account. Reports count accounts with the same
 * name and address as one member. This JSON object maps each former account's id to the current one.
 */
const CURRENT_ACCOUNTS = `(
  SELECT jsonb_object_agg(id, "currentId") FROM (
    SELECT id, first_value(id) OVER (PARTITION BY name, ${ADDRESS} ORDER BY length(email), id) AS "currentId" FROM "User"
  ) AS account WHERE id <> "currentId")`;

/** Wraps the SQL expression `id`, so that a member's former accounts get the current one's id. */
export function withAccountsMerged(dimension: string, id: string): string {
  return dimension === 'member' ? `coalesce(${CURRENT_ACCOUNTS} ->> ${id}, ${id})` : id;
}

/** Whether the SQL expression `id` belongs to that group, a member's former accounts included. */
export function isInGroup(dimension: Dimension, id: string, groupId: string): Prisma.Sql {
  if (dimension !== 'member' || groupId === UNASSIGNED)
    return Prisma.sql`${Prisma.raw(id)} = ${groupId}`;
  const person = Prisma.raw(`name, ${ADDRESS}`);
  return Prisma.sql`${Prisma.raw(id)} = ANY(ARRAY(
    SELECT id FROM "User" WHERE (${person}) = (SELECT ${person} FROM "User" WHERE id = ${groupId})))`;
}

export const GROUPINGS: Record<Dimension, Grouping> = {
  workspace: { id: 'j."workspaceId"', name: named('Workspace') },
  member: { id: 'j."userId"', name: named('User'), detail: named('User', SHOWN_ADDRESS) },
  key: { id: 'j."keyId"', name: named('ApiKey'), detail: workspaceOf('ApiKey') },
  series: { id: 'j."flowId"', name: named('Flow'), detail: workspaceOf('Flow') },
  model: { id: `j."order" #>> '{model,id}'` },
  provider: { id: 'j.provider' },
  jobKind: { id: 'j.kind', name: 'initcap(grouped.id)' },
};

/** Every transfer `t`, with its job `j` if it has one. */
export const TRANSFERS = Prisma.sql`"Transfer" t LEFT JOIN "Job" j ON j.id = t."jobId"`;

/**
 * Joins the job `j` by looking each one up. For a month's rows the planner would rather read every
 * job there ever was. DISTINCT stops that, and still lets it drop the join where `j` is not used.
 */
export function lookUpJob(id: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`LEFT JOIN LATERAL (SELECT DISTINCT ON (id) * FROM "Job" WHERE id = ${id}) j ON j.id = ${id}`;
}

/** The same rows as TRANSFERS, joined in the way that is quicker when a start time limits them. */
export const TRANSFERS_IN_TIME = Prisma.sql`"Transfer" t ${lookUpJob(Prisma.sql`t."jobId"`)}`;

export const IS_SPENDING = Prisma.sql`t.kind IN ('capture', 'refund')`;
/** Captures less refunds, over transfers `t` that IS_SPENDING has selected. */
export const NET_CREDITS = Prisma.sql`coalesce(sum(CASE t.kind WHEN 'refund' THEN -t.credits ELSE t.credits END), 0)::float8`;

/** A dimension's column in a row `t` of LedgerTotal or MonthlySpend. */
export function totalsColumn(dimension: Dimension): string {
  return dimension === 'workspace' ? 't."workspaceId"' : `t."${dimension}"`;
}

export function labelOf({ name = 'grouped.id' }: Grouping): Prisma.Sql {
  return Prisma.raw(`coalesce(${name}, 'Unassigned')`);
}

export function groupIdOf(dimension: Dimension): Prisma.Sql {
  return Prisma.raw(
    `coalesce(${withAccountsMerged(dimension, GROUPINGS[dimension].id)}, '${UNASSIGNED}')`,
  );
}

/** The `Group` of a row `grouped`, as JSON. */
export function groupOf(dimension: Dimension): Prisma.Sql {
  const grouping = GROUPINGS[dimension];
  return Prisma.sql`jsonb_strip_nulls(jsonb_build_object(
    'id', grouped.id, 'label', ${labelOf(grouping)}, 'detail', ${Prisma.raw(grouping.detail ?? 'NULL')}))`;
}

export function allOf(conditions: (Prisma.Sql | undefined | '')[]): Prisma.Sql {
  return Prisma.join([Prisma.sql`true`, ...conditions.filter(Boolean)], ' AND ');
}
