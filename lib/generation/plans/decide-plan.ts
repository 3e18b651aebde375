import type { Placement } from '@/lib/assets/candidates';
import { outfitKeyOf } from '@/lib/assets/placement.contract';
import type { Flow } from '@/lib/flows/flow.contract';
import { MAX_PLAN_JOBS } from '@/lib/platform/limits';
import { EVERYDAY, findByName, SPACESUIT } from '@/lib/platform/names';
import type { Model } from '@/lib/providers/model.contract';
import { drawingOf, obstacleTo, type Drawing } from '../look-purchase';
import { designsOf, looksOf, type Look } from '../looks.contract';
import { inputsOf, whyOutdated } from '../outdated';
import type { PlanItem, PlanOptions, Skip } from './plan-generation.contract';

interface Drawn {
  uri: string;
  number: number;
  discarded: boolean;
  inputs: Placement['inputs'];
}

/** All that a plan depends on. */
export interface Situation {
  flow: Flow;
  model: Model;
  candidatesOf(look: Look): Drawn[];
  hasOpenJob(look: Look): boolean;
}

export interface Plan {
  items: PlanItem[];
  skipped: Skip[];
  totalCredits: number;
  /** One for each job. */
  drawings: Drawing[];
}

interface Need extends Pick<PlanItem, 'subject' | 'need' | 'outdated'> {
  look: Look;
  unreviewed: Drawn | undefined;
}

/** Whether a look with no picture counts as missing. Few series want every sheet of every outfit. */
function isExpected(look: Look, { kinds, views }: PlanOptions): boolean {
  const { kind, view } = look.subject;
  if (view) return outfitKeyOf(look) === EVERYDAY && views.includes(view);
  if (look.variant === SPACESUIT) return Boolean(findByName(look.design.outfits ?? [], SPACESUIT));
  return kind !== 'style' || Boolean(kinds);
}

function needOf(situation: Situation, look: Look, options: PlanOptions): Need | undefined {
  if (!look.keptUri && !isExpected(look, options)) return undefined;
  const today = inputsOf(situation.flow, look);
  const candidates = situation.candidatesOf(look);
  const kept = candidates.find(({ uri }) => uri === look.keptUri);
  const outdated = whyOutdated(kept?.inputs, today);
  if (look.keptUri && !outdated) return undefined;
  // One that was there when another was kept has been passed over.
  const unreviewed = candidates.find(
    ({ discarded, number, inputs }) =>
      !discarded && number > (kept?.number ?? 0) && !whyOutdated(inputs, today),
  );
  const need = outdated ? 'outdated' : 'missing';
  return { look, subject: look.subject, need, outdated, unreviewed };
}

type Reason = Pick<Skip, 'code' | 'reason' | 'candidateUri'>;

/** `siblings` are all the needs of the same design. */
function reasonToWait(situation: Situation, need: Need, siblings: Need[]): Reason | undefined {
  const { look } = need;
  if (look.design.locked) return { code: 'locked', reason: 'It is approved and locked.' };
  if (situation.hasOpenJob(look)) return { code: 'open_job', reason: 'It is being drawn.' };
  if (need.unreviewed) {
    return {
      code: 'awaiting_review',
      reason: 'It has a candidate to keep or discard.',
      candidateUri: need.unreviewed.uri,
    };
  }
  if (obstacleTo(situation.flow, look)?.code === 'no_description')
    return { code: 'no_description', reason: 'It has no description to draw from.' };
  // A picture drawn from one that is about to be replaced would be outdated at once.
  const sources = [EVERYDAY, outfitKeyOf(look)];
  if (siblings.some((other) => other !== need && sources.includes(other.look.variant))) {
    return {
      code: 'no_reference',
      reason: 'It is drawn from a picture that is missing or outdated, which comes first.',
    };
  }
  return undefined;
}

function reasonAgainst(
  { order: { model }, references }: Drawing,
  plan: Plan,
  { candidates, maxCredits = Infinity }: PlanOptions,
): Reason | undefined {
  if (references.length > model.maxReferences) {
    return {
      code: 'too_many_references',
      reason: `It needs ${references.length} reference pictures, and ${model.label} takes ${model.maxReferences}. Choose another model.`,
    };
  }
  if (plan.totalCredits + candidates * model.priceCredits > maxCredits)
    return { code: 'over_limit', reason: `It would take the plan past ${maxCredits} credits.` };
  if (plan.drawings.length + candidates <= MAX_PLAN_JOBS) return undefined;
  return {
    code: 'over_limit',
    reason: `A plan has at most ${MAX_PLAN_JOBS.toLocaleString('en')} jobs. Plan again after this one.`,
  };
}

export function decidePlan(situation: Situation, options: PlanOptions): Plan {
  const { flow, model } = situation;
  const { kinds, only, candidates: count } = options;
  const plan: Plan = { items: [], skipped: [], totalCredits: 0, drawings: [] };
  for (const design of designsOf(flow)) {
    if (kinds && !kinds.includes(design.kind)) continue;
    const needs = looksOf(flow, design).flatMap((look) => needOf(situation, look, options) ?? []);
    for (const need of needs) {
      if (only && need.need !== only) continue;
      const { subject, outdated } = need;
      const wanted = { subject, need: need.need, outdated };
      const drawing = drawingOf(flow, need.look, model);
      const reason = reasonToWait(situation, need, needs) ?? reasonAgainst(drawing, plan, options);
      if (reason) {
        plan.skipped.push({ ...wanted, ...reason });
        continue;
      }
      const priceCredits = count * model.priceCredits;
      plan.items.push({ ...wanted, references: drawing.references, count, priceCredits });
      plan.drawings.push(...Array.from({ length: count }, () => drawing));
      plan.totalCredits += priceCredits;
    }
  }
  return plan;
}
