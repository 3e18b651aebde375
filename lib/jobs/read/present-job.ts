import { assetUri, presentImage } from '@/lib/assets/assets';
import type { Platform } from '@/lib/platform/platform';
import { readPauses, type Pause } from '@/lib/providers/pauses';
import { describeUse } from '@/lib/rules/reference-uses';
import type { Prisma } from '@/prisma/client/client';
import type { Admission } from '../admit/admit-work';
import { isOpen, type Job } from '../job.contract';
import { errorOf, orderOf, type Order } from '../state/job-row';
import { nextStep } from './next-step';
import { timingOf } from './slow-jobs';

export const JOB_DETAILS = {
  work: true,
  asset: { include: { candidates: { select: { flowId: true, number: true } } } },
  user: { select: { name: true } },
  key: { select: { name: true } },
  retry: { select: { id: true } },
  references: { orderBy: { position: 'asc' }, include: { asset: { select: { deletedAt: true } } } },
} as const satisfies Prisma.JobInclude;

export type DetailedJob = Prisma.JobGetPayload<{ include: typeof JOB_DETAILS }>;

const POLL_AFTER_MS = 2000;
const TITLE_LENGTH = 80;

export function titleOf({ placement, prompt }: Pick<Order, 'placement' | 'prompt'>): string {
  if (placement?.subject.name) return placement.subject.name;
  const characters = [
    ...prompt
      .trim()
      .slice(0, 2 * TITLE_LENGTH + 2)
      .replace(/\s+/g, ' ')
      .toWellFormed(),
  ];
  return characters.slice(0, TITLE_LENGTH).join('') + (characters.length > TITLE_LENGTH ? '…' : '');
}

export function presentJob(
  platform: Platform,
  row: DetailedJob,
  how: Admission['how'] = 'admitted',
  pauses: Pause[] = [],
): Job {
  const { model, placement } = orderOf(row);
  const timing = timingOf(row);
  return {
    jobId: row.id,
    workId: row.workId,
    requestId: row.work.requestId,
    status: row.status,
    version: row.version,
    model: model.id,
    priceCredits: row.priceCredits,
    charged: row.status === 'succeeded',
    refundedCredits: row.refundedCredits || undefined,
    replayed: how !== 'admitted',
    references: row.references.map(({ label, assetId, sha256, use, asset }) => ({
      label,
      uri: assetUri(assetId),
      sha256,
      ...describeUse(use),
      deleted: asset.deletedAt ? true : undefined,
    })),
    subject: placement?.subject,
    image: row.asset && !row.asset.collectedAt ? presentImage(platform, row.asset) : undefined,
    candidateNumber: row.asset?.candidates.find(({ flowId }) => flowId === row.flowId)?.number,
    imageDeleted: row.asset?.deletedAt ? true : undefined,
    error: errorOf(row),
    seriesId: row.flowId ?? undefined,
    title: titleOf(orderOf(row)),
    boughtBy: (row.key ?? row.user).name,
    cancelRequested: (row.cancelRequested && isOpen(row.status)) || undefined,
    retryOf: row.retryOfId ?? undefined,
    retriedAs: row.retry?.id,
    createdAt: row.createdAt.toISOString(),
    startedAt: timing?.startedAt.toISOString(),
    slowAt: timing?.slowAt.toISOString(),
    endedAt: row.endedAt?.toISOString(),
    expectedMs: Math.round(model.expectedSeconds * 1000),
    pollAfterMs: isOpen(row.status) ? POLL_AFTER_MS : undefined,
    next: nextStep(
      row,
      how === 'joined',
      pauses.find(({ provider }) => provider === row.provider),
    ),
  };
}

/** The pauses that these jobs wait on, which their `next` must mention. */
export async function pausesOf(
  { db }: Platform,
  rows: Pick<DetailedJob, 'status' | 'provider'>[],
): Promise<Pause[]> {
  const waitingAt = rows.flatMap(({ status, provider }) => (status === 'queued' ? provider : []));
  return waitingAt.length > 0
    ? (await readPauses(db)).filter(({ provider }) => waitingAt.includes(provider))
    : [];
}

export async function presentJobs(
  platform: Platform,
  rows: DetailedJob[],
  how?: Admission['how'],
): Promise<Job[]> {
  const pauses = await pausesOf(platform, rows);
  return rows.map((row) => presentJob(platform, row, how, pauses));
}
