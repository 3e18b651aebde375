import type { Queries } from '@/lib/platform/database/connection';
import type { Candidate } from '@/prisma/client/client';
import type { Place } from './placement.contract';

/** What a picture is a candidate for, under the names of that time. */
export type Placement = Place & {
  /** A digest of each thing that it was drawn from, to tell later which has changed. */
  inputs?: Record<string, string>;
};

/** Numbers them in this order, which their times follow too. */
export async function recordCandidates(
  tx: Queries,
  candidates: (Placement & { workspaceId: string; flowId: string; assetId: string })[],
): Promise<void> {
  if (candidates.length === 0) return;
  // The flow's lock hands out the numbers one transaction at a time.
  const flowIds = candidates.map(({ flowId }) => flowId);
  await tx.$executeRaw`SELECT FROM "Flow" WHERE id = ANY(${flowIds}::text[]) ORDER BY id FOR NO KEY UPDATE`;
  const rows = candidates.map((one, number) => ({ ...one, subjectId: one.subject.id, number }));
  await tx.$executeRaw`
    INSERT INTO "Candidate" ("assetId", "workspaceId", "flowId", "subjectId", variant, subject, inputs, number, "createdAt")
    SELECT n."assetId", n."workspaceId", n."flowId", n."subjectId", n.variant, n.subject, n.inputs,
      coalesce(last.number, 0) + row_number() OVER look,
      greatest(statement_timestamp(), last."createdAt") + row_number() OVER look * interval '1 millisecond'
    FROM jsonb_populate_recordset(null::"Candidate", ${JSON.stringify(rows)}::text::jsonb) n
    LEFT JOIN LATERAL (
      SELECT number, "createdAt" FROM "Candidate"
      WHERE ("flowId", "subjectId", variant) = (n."flowId", n."subjectId", n.variant) ORDER BY number DESC LIMIT 1
    ) last ON true
    WINDOW look AS (PARTITION BY n."flowId", n."subjectId", n.variant ORDER BY n.number)`;
}

export function placementOf(row: Pick<Candidate, 'subject' | 'variant' | 'inputs'>): Placement {
  return {
    subject: row.subject as Placement['subject'],
    variant: row.variant,
    inputs: (row.inputs ?? undefined) as Placement['inputs'],
  };
}

/** An upload has none. Nor is a picture outdated by an input that was not recorded in its day. */
export function changedInputs(
  drawnFrom: Placement['inputs'],
  today: Partial<Record<string, string>>,
): string[] {
  return Object.entries(drawnFrom ?? {}).flatMap(([key, digest]) =>
    digest === today[key] ? [] : key,
  );
}
