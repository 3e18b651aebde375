import { useMemo, useState } from 'react';
import type { InputOf, OutputOf } from '@/lib/client/call';
import { stillDrawing, withTroubles, type Need } from '@/lib/client/plan-words';
import type { OrderTarget } from '@/lib/client/purchases';
import { POLL_MS, useOperation } from '@/lib/client/use-operation';
import type { PlanItem } from '@/lib/generation/plans/plan-generation.contract';
import type { View } from '@/lib/rules/placement';
import type { Flow } from '@/lib/series/flow.contract';
import { useDrawingChoice, type Drawing } from '../use-drawing-choice';

export type Plan = OutputOf<'plan_generation'>;
export type { Need };

export interface PlanChoices {
  candidates: number;
  views: View[];
  only?: PlanItem['need'];
  /** They are long, and an open board plans again after each edit. */
  prompts: boolean;
}

/** Some kinds of design, or the frames of an episode or of one of its scenes. */
export type PlanScope = Pick<InputOf<'plan_generation'>, 'kinds' | 'episodeId' | 'sceneId'>;

export interface Planning {
  flow: Flow;
  scope: PlanScope;
  /** Identifies the plan's purchase in `Purchases`. */
  target: OrderTarget;
  plan: Plan | undefined;
  /** The plan on the screen is for earlier choices, and must not be bought. */
  isStale: boolean;
  error: Error | null;
  drawing: Drawing;
  choices: PlanChoices;
  choose: (change: Partial<PlanChoices>) => void;
  /** What the plan draws and skips. */
  needs: Need[];
  running: Plan['running'];
  needsOf: (subjectId: string) => Need[];
}

export function usePlan(flow: Flow, scope: PlanScope): Planning {
  const [choices, setChoices] = useState<PlanChoices>({ candidates: 1, views: [], prompts: false });
  const drawing = useDrawingChoice(flow, scope.episodeId ? 'frames' : 'references');
  const model = drawing.chosenIds[0];
  const query = useOperation(
    'plan_generation',
    { seriesId: flow.flowId, ...scope, model, ...choices },
    { keepPrevious: true, pollAfterMs: ({ running }) => running.length > 0 && POLL_MS },
  );
  const plan = query.data;
  const troubled = useOperation('list_jobs', { status: 'needs_attention', seriesId: flow.flowId })
    .data?.jobs;
  const needs = useMemo(
    () => withTroubles([...(plan?.items ?? []), ...(plan?.skipped ?? [])], troubled ?? []),
    [plan, troubled],
  );
  const needsOf = useMemo(() => {
    const bySubject = new Map<string | undefined, Need[]>();
    for (const need of needs)
      bySubject.set(need.subject.id, [...(bySubject.get(need.subject.id) ?? []), need]);
    return (subjectId: string) => bySubject.get(subjectId) ?? [];
  }, [needs]);
  return {
    flow,
    scope,
    target: { seriesId: flow.flowId, variant: scope.episodeId },
    plan,
    isStale: query.isPlaceholderData,
    error: query.error,
    drawing,
    choices,
    choose: (change) => setChoices({ ...choices, ...change }),
    needs,
    running: stillDrawing(plan?.running ?? [], troubled ?? []),
    needsOf,
  };
}
