import { isSameTarget, type Order, type Purchase, type Target } from '@/lib/client/purchases';
import { useEntries, useSession } from '@/lib/client/session';
import { subjectOf, type AnySitting } from '@/lib/client/sittings';
import type { Drawing } from './use-drawing-choice';

export function targetOf(sitting: AnySitting): Target {
  const seriesId = sitting.flow.flowId;
  if ('shot' in sitting) return { seriesId, designId: sitting.shot.id };
  return { seriesId, designId: sitting.look.design.id, variant: sitting.look.variant };
}

export function candidatesOrder(
  sitting: AnySitting,
  { models, count }: Drawing,
  wishes: { prompt?: string; like?: string },
): Order {
  const target = targetOf(sitting);
  const subject = subjectOf(sitting);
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
