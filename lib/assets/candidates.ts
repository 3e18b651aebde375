import type { Queries } from '@/lib/platform/database/connection';
import type { Candidate } from '@/prisma/client/client';
import type { Place } from './placement.contract';

/** What a picture is a candidate for, under the names of that time. */
export type Placement = Place & {
  /** A digest of each thing that it was drawn from, to tell later which has changed. */
  inputs?: Record<string, string>;
};

export async function recordCandidate(
  tx: Queries,
  picture: { workspaceId: string; flowId: string; assetId: string },
  { subject, variant, inputs }: Placement,
): Promise<void> {
  // The flow's lock hands out the numbers one at a time.
  await tx.$executeRaw`SELECT FROM "Flow" WHERE id = ${picture.flowId} FOR NO KEY UPDATE`;
  const place = { flowId: picture.flowId, subjectId: subject.id, variant };
  const { _max } = await tx.candidate.aggregate({ where: place, _max: { number: true } });
  await tx.candidate.createMany({
    data: { ...picture, ...place, subject, inputs, number: (_max.number ?? 0) + 1 },
  });
}

export function placementOf(row: Pick<Candidate, 'subject' | 'variant' | 'inputs'>): Placement {
  return {
    subject: row.subject as Placement['subject'],
    variant: row.variant,
    inputs: (row.inputs ?? undefined) as Placement['inputs'],
  };
}
