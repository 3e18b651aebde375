import type { Queries } from '@/lib/platform/database/connection';
import type { Subject } from './image.contract';

/** What a picture is a candidate for. */
export type Placement = {
  /** As it was named at the time. */
  subject: Subject & { id: string };
  /** `everyday`, `spacesuit`, or the id of an outfit, which survives a rename. */
  variant: string;
  /** Of what it was drawn from, to tell later whether that has changed. */
  inputsDigest?: string;
};

export async function recordCandidate(
  tx: Queries,
  picture: { workspaceId: string; flowId: string; assetId: string },
  { subject, variant, inputsDigest }: Placement,
): Promise<void> {
  // The flow's lock hands out the numbers one at a time.
  await tx.$executeRaw`SELECT FROM "Flow" WHERE id = ${picture.flowId} FOR NO KEY UPDATE`;
  const place = { flowId: picture.flowId, subjectId: subject.id, variant };
  const { _max } = await tx.candidate.aggregate({ where: place, _max: { number: true } });
  await tx.candidate.createMany({
    data: { ...picture, ...place, subject, inputsDigest, number: (_max.number ?? 0) + 1 },
  });
}

export async function placementOf(db: Queries, assetId: string): Promise<Placement | undefined> {
  const row = await db.candidate.findUnique({ where: { assetId } });
  if (!row) return undefined;
  return {
    subject: row.subject as Placement['subject'],
    variant: row.variant,
    inputsDigest: row.inputsDigest ?? undefined,
  };
}
