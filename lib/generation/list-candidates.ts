import { presentImage } from '@/lib/assets/assets';
import type { Subject } from '@/lib/assets/image.contract';
import type { Flow } from '@/lib/flows/flow.contract';
import { readFlow } from '@/lib/flows/read-flow';
import { UNSETTLED_FAILURE } from '@/lib/jobs/attention';
import { orderOf } from '@/lib/jobs/job-row';
import { OPEN_STATUSES, type Job } from '@/lib/jobs/job.contract';
import { JOB_DETAILS, pausesOf, presentJob } from '@/lib/jobs/present-job';
import { requireWork } from '@/lib/jobs/read-work';
import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/platform/errors';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { findLook, findSubject, looksOf } from './find-look';
import { listCandidatesContract } from './list-candidates.contract';

/** Long enough to be seen after a coffee; short enough not to clutter the next day's work. */
const FAILURES_SHOWN_MS = 3_600_000;
const MAX_JOBS_SHOWN = 50;

interface Filter {
  flowId: string;
  subjectId?: string;
  variant?: string;
  workId?: string;
}

function filterOf(
  flow: Flow,
  { name, subject }: { name?: string; subject?: Subject },
): Pick<Filter, 'subjectId' | 'variant'> {
  const outfit = subject?.outfit;
  const character = findSubject(flow, { name, ...subject });
  if (!outfit) return { subjectId: character?.id };
  if (!character) throw invalidField('subject', 'needs an id or a name to go with its outfit');
  return { subjectId: character.id, variant: findLook(flow, character, outfit).variant };
}

/** The subject under today's names, and its kept picture. A removed entry keeps its old names. */
function asNamedNow(
  flow: Flow,
  subject: Subject,
  variant: string,
): { subject: Subject; keptUri?: string } {
  const character = flow.characters.find(({ id }) => id === subject.id);
  if (!character) return { subject };
  const look = looksOf(flow, character).find((one) => one.variant === variant);
  return {
    subject: { ...subject, name: character.name, outfit: look?.name ?? subject.outfit },
    keptUri: look?.keptUri,
  };
}

async function undeliveredJobs(
  platform: Platform,
  flow: Flow,
  { variant, ...where }: Filter,
): Promise<Job[]> {
  const rows = await platform.db.job.findMany({
    where: {
      ...where,
      subjectId: where.subjectId ?? { not: null },
      ...(variant && { order: { path: ['placement', 'variant'], equals: variant } }),
      OR: [
        { status: { in: [...OPEN_STATUSES] } },
        { ...UNSETTLED_FAILURE, endedAt: { gt: new Date(Date.now() - FAILURES_SHOWN_MS) } },
      ],
    },
    include: JOB_DETAILS,
    orderBy: { sequence: 'desc' },
    take: MAX_JOBS_SHOWN,
  });
  const pauses = await pausesOf(platform, rows);
  return rows.map((row) => {
    const { placement } = orderOf(row);
    return {
      ...presentJob(platform, row, 'admitted', pauses),
      subject: placement && asNamedNow(flow, placement.subject, placement.variant).subject,
    };
  });
}

export const listCandidates = defineOperation(
  listCandidatesContract,
  async (platform: Platform, { caller }, input) => {
    const flow = await readFlow(platform.db, caller, input.seriesId);
    const { workId } = input;
    if (workId) await requireWork(platform.db, caller, workId);
    const where = { flowId: flow.flowId, ...filterOf(flow, input) };
    // Jobs are read first: one that ends in between then shows twice, and never not at all.
    const jobs = input.cursor ? [] : await undeliveredJobs(platform, flow, { ...where, workId });
    const { rows, nextCursor } = await readPage(input, 'assetId', (page) =>
      platform.db.candidate.findMany({
        ...page,
        where: { ...page.where, ...where, ...(workId && { asset: { job: { workId } } }) },
        include: { asset: { include: { job: { select: { id: true, order: true } } } } },
      }),
    );
    const candidates = rows.map(({ number, variant, asset, createdAt, ...row }) => {
      const { subject, keptUri } = asNamedNow(flow, row.subject as Subject, variant);
      const image = presentImage(platform, asset);
      const model = asset.job ? orderOf(asset.job).model.id : undefined;
      return {
        number,
        subject,
        image,
        kept: keptUri === image.uri,
        jobId: asset.job?.id,
        model,
        createdAt: createdAt.toISOString(),
      };
    });
    const delivered = new Set(candidates.map(({ jobId }) => jobId));
    return { candidates, jobs: jobs.filter(({ jobId }) => !delivered.has(jobId)), nextCursor };
  },
);
