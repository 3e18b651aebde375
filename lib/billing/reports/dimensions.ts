import { Prisma } from '@/prisma/client/client';
import { UNASSIGNED, type Dimension } from './report.contract';

export interface Grouping {
  /** Over a job `j`. */
  id: string;
  /** These two are over a row `grouped` that has that id. */
  name?: string;
  detail?: string;
}

const named = (table: string, column = 'name'): string =>
  `(SELECT ${column} FROM "${table}" WHERE id = grouped.id)`;
const workspaceOf = (table: string): string =>
  `(SELECT name FROM "Workspace" WHERE id = ${named(table, '"workspaceId"')})`;

/** Without what `vacateAddress` adds to a former account's. */
const ADDRESS = `split_part(email, ' ', 1)`;
const SHOWN_ADDRESS = `CASE WHEN email = ${ADDRESS} THEN email ELSE 'formerly ' || ${ADDRESS} END`;

/**
 * Someone who was removed and joins again has a second account. Those of one name and address are
 * one member, who goes by the current one. This maps each of the others to it, once for a query.
 */
const CURRENT_ACCOUNTS = `(
  SELECT jsonb_object_agg(id, "currentId") FROM (
    SELECT id, first_value(id) OVER (PARTITION BY name, ${ADDRESS} ORDER BY length(email), id) AS "currentId" FROM "User"
  ) AS account WHERE id <> "currentId")`;

/** The id of the group that this id, as SQL, is counted in. */
export function merged(dimension: string, id: string): string {
  return dimension === 'member' ? `coalesce(${CURRENT_ACCOUNTS} ->> ${id}, ${id})` : id;
}

/** Whether this id, as SQL, is counted in that group. */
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

/** As TRANSFERS, for a stretch of time. */
export const TRANSFERS_IN_TIME = Prisma.sql`"Transfer" t ${lookUpJob(Prisma.sql`t."jobId"`)}`;

export const IS_SPENDING = Prisma.sql`t.kind IN ('capture', 'refund')`;
/** Of transfers that are spending. */
export const NET_CREDITS = Prisma.sql`coalesce(sum(CASE t.kind WHEN 'refund' THEN -t.credits ELSE t.credits END), 0)::float8`;

export function labelOf({ name = 'grouped.id' }: Grouping): Prisma.Sql {
  return Prisma.raw(`coalesce(${name}, 'Unassigned')`);
}

export function groupIdOf(dimension: Dimension): Prisma.Sql {
  return Prisma.raw(`coalesce(${merged(dimension, GROUPINGS[dimension].id)}, '${UNASSIGNED}')`);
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
