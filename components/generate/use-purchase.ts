import { subjectByIds, type Sitting } from '@/lib/client/designs';
import { isSameTarget, type Order, type Purchase, type Target } from '@/lib/client/purchases';
import { useEntries, useSession } from '@/lib/client/session';
import type { Drawing } from './use-drawing-choice';

export function targetOf({ flow, look }: Sitting): Target {
  return { seriesId: flow.flowId, designId: look.design.id, variant: look.variant };
}

export function candidatesOrder(
  sitting: Sitting,
  { models, count }: Drawing,
  wishes: { prompt?: string; like?: string },
): Order {
  const target = targetOf(sitting);
  const subject = subjectByIds(sitting.look);
  return {
    ...target,
    operation: 'create_candidates',
    input: {
      ...wishes,
      seriesId: target.seriesId,
      subject,
      count,
      models: models.map(({ id }) => id),
    },
  };
}

/** The click that has not become jobs yet. */
export function usePurchase(target: Target): Purchase | undefined {
  return useEntries(useSession().purchases).find(({ order }) => isSameTarget(order, target));
}
