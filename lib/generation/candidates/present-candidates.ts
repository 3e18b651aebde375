import { assetUri, findDeletedIds, presentImage } from '@/lib/assets/assets';
import type { Subject } from '@/lib/assets/image.contract';
import type { Platform } from '@/lib/platform/platform';
import { isOfDesign, type Place } from '@/lib/rules/placement';
import { describeUse } from '@/lib/rules/reference-uses';
import { readApprovers } from '@/lib/series/approvals/approved-pictures';
import { presentReply } from '@/lib/series/approvals/shot-replies';
import { placementOf } from '@/lib/series/candidate-rows';
import type { Flow } from '@/lib/series/flow.contract';
import type { Prisma } from '@/prisma/client/client';
import type { Candidate } from '../candidate.contract';
import { slotFinder, type SlotAt } from '../find-slot';
import { inputsOf, whyOutdated } from '../outdated';
import { RECEIPT_DETAILS, receiptOf } from './receipt';

export const CANDIDATE_DETAILS = {
  comments: { orderBy: { id: 'asc' } },
  asset: { include: RECEIPT_DETAILS },
} as const satisfies Prisma.CandidateInclude;

type Row = Prisma.CandidateGetPayload<{ include: typeof CANDIDATE_DETAILS }>;

export async function presentCandidates(
  platform: Platform,
  flow: Flow,
  rows: Row[],
  { details = false, known }: { details?: boolean; known?: SlotAt } = {},
): Promise<Candidate[]> {
  const slotAt = known ?? (await slotFinder(platform.db, flow, rows.map(placementOf)));
  // What has been removed keeps its old names.
  const namedNow = (place: Place): Subject => (slotAt(place) ?? place).subject;
  const sentIds = [
    ...new Set(
      rows.flatMap(
        ({ asset }) => receiptOf(asset)?.references.flatMap((one) => one.assetId ?? []) ?? [],
      ),
    ),
  ];
  const sent =
    sentIds.length > 0
      ? await platform.db.candidate.findMany({
          where: { flowId: flow.flowId, assetId: { in: sentIds } },
        })
      : [];
  const deleted = await findDeletedIds(platform.db, details ? sentIds : []);
  const episodeIds = rows.flatMap((row) => (isOfDesign(placementOf(row)) ? [] : row.variant));
  const approvers = await readApprovers(platform.db, flow, [...new Set(episodeIds)]);

  return rows.map((row) => {
    const { job, fileName } = row.asset;
    const placement = placementOf(row);
    const slot = slotAt(placement);
    const image = presentImage(platform, row.asset);
    const receipt = receiptOf(row.asset);
    const parents = (receipt?.references ?? []).flatMap(({ assetId }) =>
      sent.filter((one) => one.assetId === assetId && one.subjectId === row.subjectId),
    );
    return {
      ...row,
      subject: namedNow(placement),
      image,
      kept: slot?.keptUri === image.uri,
      deleted: row.asset.deletedAt ? true : undefined,
      outdated: slot && whyOutdated(placement.inputs, inputsOf(flow, slot)),
      comments: row.comments.map((one) => ({ ...one, ...presentReply(one) })),
      approvedBy: approvers.get(row.assetId),
      parents: parents.map((parent) => ({
        uri: assetUri(parent.assetId),
        number: parent.number,
        subject: namedNow(placementOf(parent)),
      })),
      fileName: fileName ?? undefined,
      jobId: job?.id,
      model: receipt?.model,
      priceCredits: receipt?.priceCredits,
      ...(details && {
        prompt: receipt?.prompt,
        references: receipt?.references.flatMap(({ label, assetId, use }) =>
          assetId
            ? {
                label,
                uri: assetUri(assetId),
                ...describeUse(use),
                deleted: deleted.has(assetId) || undefined,
              }
            : [],
        ),
      }),
      createdAt: row.createdAt.toISOString(),
    };
  });
}
