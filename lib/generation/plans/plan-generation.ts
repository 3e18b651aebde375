import { readLimits, spendableOf } from '@/lib/credits/limits';
import type { JobServices } from '@/lib/jobs/state/job-row';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import { readCatalog } from '@/lib/providers/catalog/catalog';
import { isOpen, OPEN_STATUSES } from '@/lib/rules/job-status';
import { warningsAbout } from '@/lib/rules/reference-uses';
import { CHOOSE_A_STYLE, hasStyle, STYLES } from '@/lib/rules/styles';
import { viewFlow } from '@/lib/series/read-flow';
import { castWarnings, withCastNotes } from '../frames/cast-warnings';
import { withUses } from '../reference-uses';
import { directionWarnings } from './direction-warnings';
import { frameWarnings, unsettledReferences } from './frame-warnings';
import { makePlan, type MadePlan } from './make-plan';
import {
  MAX_UNASKED_PROMPTS,
  planGenerationContract,
  type PlanOptions,
} from './plan-generation.contract';
import { runPlanContract } from './run-plan.contract';

/** An open tab plans again after each edit, so plans that nobody ran must not pile up. */
const UNRUN_KEPT_MS = 7 * 24 * 3_600_000;
/** Reading the same plan again within this time writes nothing. */
const SHOWN_AT_PRECISION_MS = 3_600_000;

async function storePlan(
  db: Queries,
  { workspaceId }: Caller,
  options: PlanOptions,
  digest: string,
): Promise<string> {
  const unrun = { flowId: options.seriesId, ran: false };
  const recently = { gt: new Date(Date.now() - SHOWN_AT_PRECISION_MS) };
  const known = await db.plan.findFirst({
    where: { ...unrun, digest, shownAt: recently },
    select: { id: true },
  });
  if (known) return known.id;
  const [same] = await db.plan.updateManyAndReturn({
    where: { ...unrun, digest },
    data: { shownAt: new Date() },
    select: { id: true },
  });
  if (same) return same.id;
  const stale = { lt: new Date(Date.now() - UNRUN_KEPT_MS) };
  await db.plan.deleteMany({ where: { ...unrun, shownAt: stale } });
  const id = newId('plan');
  await db.plan.createMany({
    data: { ...unrun, id, workspaceId, options, digest, pricesInput: true },
  });
  return id;
}

async function runningPlans(
  db: Queries,
  { seriesId: flowId, episodeId }: PlanOptions,
): Promise<{ workId: string; jobCount: number; endedCount: number }[]> {
  const works = await db.job.groupBy({
    by: 'workId',
    where: {
      flowId,
      status: { in: [...OPEN_STATUSES] },
      work: { operation: runPlanContract.name },
      ...(episodeId && { order: { path: ['placement', 'variant'], equals: episodeId } }),
    },
    orderBy: { workId: 'asc' },
  });
  if (works.length === 0) return [];
  const jobs = await db.job.findMany({
    where: { workId: { in: works.map(({ workId }) => workId) }, retry: null },
    select: { workId: true, status: true },
  });
  return works.map(({ workId }) => {
    const own = jobs.filter((job) => job.workId === workId);
    const endedCount = own.filter(({ status }) => !isOpen(status)).length;
    return { workId, jobCount: own.length, endedCount };
  });
}

function warningsOf(plan: MadePlan, spendable: number): string[] {
  const { items, skipped, totalCredits } = plan;
  const settlesStyle = [...items, ...skipped].some(({ subject }) => subject.kind === 'style');
  const drawsOthers = items.some(({ subject }) => subject.kind !== 'style');
  return [
    totalCredits > spendable &&
      `This costs ${totalCredits} credits, and ${spendable} are available.`,
    settlesStyle &&
      drawsOthers &&
      'The style reference is not settled. Keeping a new one will mark these pictures outdated.',
  ].filter((warning) => warning !== false);
}

export const planGeneration = defineOperation(
  planGenerationContract,
  async (services: JobServices, { caller }, { prompts, ...options }) => {
    const { db, providers } = services;
    const flow = await viewFlow(db, options.seriesId, caller);
    const plan = await makePlan(db, await readCatalog(db, providers), flow, options);
    const unsettled = await unsettledReferences(db, plan);
    const wallet = await db.wallet.findUniqueOrThrow({
      where: { workspaceId: caller.workspaceId },
    });
    const spendable = spendableOf(await readLimits(db, caller, wallet), {
      flowIds: [options.seriesId],
      isBillable: plan.model.estimatedCostUsd > 0,
    });
    const showsPrompts = prompts ?? plan.items.length <= MAX_UNASKED_PROMPTS;
    const planned = new Set(plan.items.map(({ subject }) => subject.id));
    const noted = withCastNotes(plan.frames.filter(({ subject }) => planned.has(subject.id)));
    const items = [];
    for (const { order, references, ...item } of plan.items) {
      const used = await withUses(services, caller.workspaceId, order, references);
      items.push({ ...item, references: used, prompt: showsPrompts ? order.prompt : undefined });
    }
    return {
      ...plan,
      items,
      spendable,
      unsettled: unsettled.length > 0 ? unsettled : undefined,
      castNoted: noted.length > 0 ? noted.map(({ subject }) => subject) : undefined,
      planId: await storePlan(db, caller, options, plan.digest),
      model: plan.model.id,
      warnings: [
        ...warningsOf(plan, spendable),
        ...castWarnings(noted),
        ...frameWarnings(plan, unsettled),
        ...directionWarnings(plan),
        ...warningsAbout(items.flatMap(({ references }) => references)),
      ],
      ...(!hasStyle(flow) && { next: CHOOSE_A_STYLE, styles: [...STYLES] }),
      running: await runningPlans(db, options),
    };
  },
);
