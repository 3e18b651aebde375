import { assetUri } from '@/lib/assets/assets';
import type { Placement } from '@/lib/assets/candidates';
import { loadEpisodes, loadScope } from '@/lib/flows/episodes/load-episode';
import type { Flow } from '@/lib/flows/flow.contract';
import { readFlow } from '@/lib/flows/read-flow';
import { orderOf } from '@/lib/jobs/job-row';
import { OPEN_STATUSES } from '@/lib/jobs/job.contract';
import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { digestOf } from '@/lib/platform/ids';
import { chooseModel, type Catalog } from '@/lib/providers/catalog';
import { framesIn, type Frame } from '../frames/frame';
import { decidePlan, type Plan, type Situation } from './decide-plan';
import type { PlanOptions } from './plan-generation.contract';

export interface MadePlan extends Plan, Pick<Situation, 'flow' | 'model' | 'frames'> {
  /** Equal for two plans that would buy the same. */
  digest: string;
}

async function framesCovered(db: Queries, flow: Flow, options: PlanOptions): Promise<Frame[]> {
  const { episodeId, sceneId, kinds, only } = options;
  if (episodeId ?? sceneId) return framesIn(flow, await loadScope(db, flow, options));
  if (kinds ? !kinds.includes('shot') : only === 'missing') return [];
  // Without kinds only outdated frames count, and an episode with no cover has no frame at all.
  const ids = flow.episodes.flatMap((one) => (kinds || one.coverUri ? one.episodeId : []));
  return (await loadEpisodes(db, flow, ids)).flatMap((episode) => framesIn(flow, { episode }));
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
  const frames = await framesCovered(db, flow, options);
  const covered = [...new Set(frames.map(({ variant }) => variant))];
  const isOnlyFrames =
    options.kinds?.every((kind) => kind === 'shot') ?? Boolean(options.episodeId);
  const ofDesigns = isOnlyFrames ? [] : [{ NOT: { variant: { startsWith: 'episode_' } } }];
  const rows = await db.candidate.findMany({
    where: { flowId, OR: [...ofDesigns, { variant: { in: covered } }] },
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
      frames,
      candidatesOf: ({ subject, variant }) => drawn.get(`${subject.id} ${variant}`) ?? [],
      hasOpenJob: ({ subject, variant }) => open.has(`${subject.id} ${variant}`),
    },
    options,
  );
  const jobsToBuy = plan.drawings.map(({ order, references }) => [
    // A shot's name is its number, which a shot added before it changes.
    {
      ...order,
      model: undefined,
      ...(order.placement?.subject.kind === 'shot' && { placement: order.placement.subject.id }),
    },
    references,
  ]);
  return { ...plan, flow, model, frames, digest: digestOf([options, model, jobsToBuy]) };
}
