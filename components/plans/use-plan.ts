import { useMemo, useState } from 'react';
import { useDrawingChoice, type Drawing } from '@/components/generate/use-drawing-choice';
import type { DesignKind, View } from '@/lib/assets/image.contract';
import type { OutputOf } from '@/lib/client/call';
import { POLL_MS, useOperation } from '@/lib/client/use-operation';
import type { Flow } from '@/lib/flows/flow.contract';
import type { PlanItem, Skip } from '@/lib/generation/plans/plan-generation.contract';

export type Plan = OutputOf<'plan_generation'>;
export type Need = Pick<PlanItem, 'subject' | 'outdated'> & Partial<Skip>;

export interface PlanChoices {
  candidates: number;
  views: View[];
}

export interface Planning {
  flow: Flow;
  kinds: DesignKind[];
  plan: Plan | undefined;
  /** The plan on the screen is for earlier choices, and must not be bought. */
  isStale: boolean;
  error: Error | null;
  drawing: Drawing;
  choices: PlanChoices;
  choose: (change: Partial<PlanChoices>) => void;
  needsOf: (designId: string) => Need[];
}

export function usePlan(flow: Flow, kinds: DesignKind[]): Planning {
  const drawing = useDrawingChoice(flow);
  const [choices, setChoices] = useState<PlanChoices>({ candidates: 1, views: [] });
  const model = drawing.chosenIds[0];
  const query = useOperation(
    'plan_generation',
    { seriesId: flow.flowId, kinds, model, ...choices },
    { keepPrevious: true, pollAfterMs: ({ running }) => running.length > 0 && POLL_MS },
  );
  const plan = query.data;
  const needs = useMemo(() => {
    const byDesign = new Map<string | undefined, Need[]>();
    for (const need of [...(plan?.items ?? []), ...(plan?.skipped ?? [])])
      byDesign.set(need.subject.id, [...(byDesign.get(need.subject.id) ?? []), need]);
    return byDesign;
  }, [plan]);
  return {
    flow,
    kinds,
    plan,
    isStale: query.isPlaceholderData,
    error: query.error,
    drawing,
    choices,
    choose: (change) => setChoices({ ...choices, ...change }),
    needsOf: (designId) => needs.get(designId) ?? [],
  };
}
