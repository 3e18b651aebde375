import { recordCandidate } from '@/lib/assets/candidates';
import type { ImageFacts } from '@/lib/assets/inspect-image';
import { lockWallet, transfer } from '@/lib/credits/ledger';
import type { Queries } from '@/lib/platform/database/connection';
import { logError } from '@/lib/platform/log';
import type { Platform } from '@/lib/platform/platform';
import { noteWriteOff } from '@/lib/providers/pauses';
import type { Prisma } from '@/prisma/client/client';
import { orderOf, type JobRow } from './job-row';
import { isOpen, type JobError, type OpenStatus } from './job.contract';
import { DEADLINE_MS, decide, type JobEvent, type Step } from './transitions';

/** A process renews this while it works on a job. Once it runs out, another may take a look. */
export const LEASE_MS = 15_000;

/** An event, with what is to be written down if it changes the job. */
export interface Report {
  event: JobEvent;
  /** What went wrong. The job shows it until a later step goes well. */
  error?: JobError;
  /** Only for the job's history. */
  detail?: string;
  /** When the job next needs attention. Default: when a fresh lease ends. */
  runInMs?: number;
  attempt?: Prisma.JobAttemptUpdateManyMutationInput;
  /** The attempt then gets the model's estimated cost, unless the provider reported one. */
  mayBeBilled?: boolean;
  /** The picture in the store, for `stored` and `recorded`. */
  image?: ImageFacts & { id: string };
  /** Drops the report if the job has changed since, for a verdict drawn from an earlier read. */
  ifVersion?: number;
}

export interface JobKey {
  id: string;
  workspaceId: string;
}

/** The wallet must be locked first by whoever may go on to move credits. */
export async function lockJob(tx: Queries, { id, workspaceId }: JobKey): Promise<JobRow> {
  const [job] = await tx.$queryRaw<JobRow[]>`
    SELECT *, clock_timestamp() AS now FROM "Job"
    WHERE id = ${id} AND "workspaceId" = ${workspaceId} FOR NO KEY UPDATE`;
  if (!job) throw new Error(`Job ${id} does not exist.`);
  return job;
}

function deadlineMs(job: JobRow, status: OpenStatus): number {
  const { deadlineMinutes } = orderOf(job).model;
  return status === 'submitted' && deadlineMinutes ? deadlineMinutes * 60_000 : DEADLINE_MS[status];
}

function lossOf(job: JobRow, step: Step, report: Report): JobRow['loss'] {
  if (step.writeOff) return 'write_off';
  const billed =
    step.to === 'failed' && report.mayBeBilled && orderOf(job).model.estimatedCostUsd > 0;
  return billed ? 'refusal' : null;
}

function changesOf(job: JobRow, step: Step, report: Report): Partial<JobRow> {
  const after = (ms: number): Date => new Date(job.now.getTime() + ms);
  const version = job.version + 1;
  if (step.transition === 'T14') return { version, cancelRequested: true };
  if (step.transition === 'T15') return { version, assetId: report.image?.id };
  return {
    version,
    status: step.to,
    error: report.error ?? null,
    ...(isOpen(step.to)
      ? { deadlineAt: after(deadlineMs(job, step.to)), runAt: after(report.runInMs ?? LEASE_MS) }
      : { endedAt: job.now, loss: lossOf(job, step, report) }),
    ...(step.transition === 'T2' && { attempt: job.attempt + 1, claimedAt: job.now }),
    ...(step.transition === 'T12' && { assetId: report.image?.id }),
  };
}

async function recordPicture(
  tx: Queries,
  job: JobRow,
  image: NonNullable<Report['image']>,
): Promise<void> {
  const { workspaceId, flowId } = job;
  const { placement } = orderOf(job);
  await tx.asset.createMany({ data: { ...image, workspaceId, flowId } });
  if (flowId && placement)
    await recordCandidate(tx, { workspaceId, flowId, assetId: image.id }, placement);
}

/** The only writer of a job's state. Returns the job afterwards: the same object if nothing changed. */
export async function applyReport(tx: Queries, job: JobRow, report: Report): Promise<JobRow> {
  const step = (report.ifVersion ?? job.version) === job.version ? decide(job, report.event) : null;
  if (!step) return job;
  const changes = changesOf(job, step, report);
  const next = { ...job, ...changes };

  if (changes.assetId && report.image) await recordPicture(tx, job, report.image);
  await tx.$executeRaw`
    WITH changed AS (
      UPDATE "Job" SET status = ${next.status}::"JobStatus", version = ${next.version}, attempt = ${next.attempt},
        "cancelRequested" = ${next.cancelRequested}, "runAt" = ${next.runAt}, "deadlineAt" = ${next.deadlineAt},
        "assetId" = ${next.assetId}, error = ${next.error && JSON.stringify(next.error)}::text::jsonb,
        "claimedAt" = ${next.claimedAt}, "endedAt" = ${next.endedAt}, loss = ${next.loss}::"Loss"
      WHERE id = ${job.id} RETURNING id, version, status
    )
    INSERT INTO "JobEvent" ("jobId", version, status, transition, detail, "createdAt")
    SELECT id, version, status, ${step.transition}, ${report.detail ?? report.error?.message ?? null}, clock_timestamp()
    FROM changed`;

  const attempt = { jobId: job.id, number: job.attempt };
  if (report.attempt) await tx.jobAttempt.updateMany({ where: attempt, data: report.attempt });
  if (step.writeOff || (report.mayBeBilled && report.attempt?.costUsd === undefined)) {
    const data = { costUsd: orderOf(job).model.estimatedCostUsd, costIsEstimate: true };
    await tx.jobAttempt.updateMany({ where: { ...attempt, costUsd: null }, data });
  }
  if (step.credits)
    await transfer(tx, job.workspaceId, step.credits, [
      { credits: job.priceCredits, jobId: job.id },
    ]);
  return next;
}

export type JobNews = Pick<JobRow, 'id' | 'workspaceId' | 'workId' | 'flowId' | 'status'>;

export function announceJob({ events }: Platform, job: JobNews): void {
  const { id: jobId, workId, flowId, status } = job;
  events.publish(job.workspaceId, { type: 'job', jobId, workId, flowId, status });
}

/** Applies reports to a job in one transaction, and tells whoever waits for it. */
export async function recordReport(
  platform: Platform,
  key: JobKey,
  ...reports: Report[]
): Promise<JobRow> {
  const { before, after } = await platform.db.$transaction(async (tx) => {
    await lockWallet(tx, key.workspaceId);
    const locked = await lockJob(tx, key);
    let job = locked;
    for (const report of reports) job = await applyReport(tx, job, report);
    return { before: locked, after: job };
  });
  if (after !== before) announceJob(platform, after);
  if (after.loss === 'write_off' && !before.loss) {
    await noteWriteOff(platform.db, after.provider).catch((error: unknown) =>
      logError('A write-off could not be counted', error),
    );
  }
  return after;
}
