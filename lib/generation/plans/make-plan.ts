import { assetUri } from '@/lib/assets/assets';
import type { Placement } from '@/lib/assets/candidates';
import { readFlow } from '@/lib/flows/read-flow';
import { orderOf } from '@/lib/jobs/job-row';
import { OPEN_STATUSES } from '@/lib/jobs/job.contract';
import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { digestOf } from '@/lib/platform/ids';
import { chooseModel, type Catalog } from '@/lib/providers/catalog';
import { decidePlan, type Plan, type Situation } from './decide-plan';
import type { PlanOptions } from './plan-generation.contract';

export interface MadePlan extends Plan, Pick<Situation, 'flow' | 'model'> {
  /** Equal for two plans that would buy the same. */
  digest: string;
}

/** The plan for a series as it stands now. */
export async function makePlan(
  db: Queries,
  catalog: Catalog,
  reach: Reach,
  options: PlanOptions,
): Promise<MadePlan> {
  const flow = await readFlow(db, reach, options.seriesId);
  const { flowId } = flow;
  const model = chooseModel(catalog, options.model ?? flow.defaultModel);
  // Jobs are read first: one that ends in between then shows as a candidate.
  const jobs = await db.job.findMany({
    where: { flowId, status: { in: [...OPEN_STATUSES] }, subjectId: { not: null } },
    select: { subjectId: true, order: true },
  });
  const open = new Set(jobs.map((job) => `${job.subjectId} ${orderOf(job).placement?.variant}`));
  const rows = await db.candidate.findMany({
    where: { flowId },
    orderBy: { number: 'asc' },
    omit: { subject: true, createdAt: true },
  });
  const drawn = new Map<string, ReturnType<Situation['candidatesOf']>>();
  for (const { subjectId, variant, assetId, number, discarded, inputs } of rows) {
    const key = `${subjectId} ${variant}`;
    if (!drawn.has(key)) drawn.set(key, []);
    const drawnFrom = (inputs ?? undefined) as Placement['inputs'];
    drawn.get(key)?.push({ uri: assetUri(assetId), number, discarded, inputs: drawnFrom });
  }

  const plan = decidePlan(
    {
      flow,
      model,
      candidatesOf: ({ design, variant }) => drawn.get(`${design.id} ${variant}`) ?? [],
      hasOpenJob: ({ design, variant }) => open.has(`${design.id} ${variant}`),
    },
    options,
  );
  const jobsToBuy = plan.drawings.map(({ order, references }) => [
    { ...order, model: undefined },
    references,
  ]);
  return { ...plan, flow, model, digest: digestOf([options, model, jobsToBuy]) };
}
