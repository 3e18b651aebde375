import { assetUri, presentImage } from '@/lib/assets/assets';
import type { Platform } from '@/lib/platform/platform';
import type { Prisma } from '@/prisma/client/client';
import type { Admission } from './admit-work';
import { orderOf } from './job-row';
import { isOpen, jobErrorSchema, type Job } from './job.contract';
import { nextStep } from './next-step';

export const JOB_DETAILS = {
  work: true,
  asset: true,
  references: { orderBy: { position: 'asc' } },
} as const satisfies Prisma.JobInclude;

export type DetailedJob = Prisma.JobGetPayload<{ include: typeof JOB_DETAILS }>;

const POLL_AFTER_MS = 2000;

export function presentJob(
  platform: Platform,
  row: DetailedJob,
  how: Admission['how'] = 'admitted',
): Job {
  const { model, placement } = orderOf(row);
  return {
    jobId: row.id,
    workId: row.workId,
    requestId: row.work.requestId,
    status: row.status,
    version: row.version,
    model: model.id,
    priceCredits: row.priceCredits,
    charged: row.status === 'succeeded',
    replayed: how !== 'admitted',
    references: row.references.map(({ label, assetId, sha256 }) => ({
      label,
      uri: assetUri(assetId),
      sha256,
    })),
    subject: placement?.subject,
    image: row.asset ? presentImage(platform, row.asset) : undefined,
    error: jobErrorSchema.safeParse(row.error).data,
    createdAt: row.createdAt.toISOString(),
    expectedMs: Math.round(model.expectedSeconds * 1000),
    pollAfterMs: isOpen(row.status) ? POLL_AFTER_MS : undefined,
    next: nextStep(row, how === 'joined'),
  };
}
