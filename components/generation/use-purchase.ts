import type { DrawTarget } from '@/lib/client/draw-target';
import { isSameTarget, type OrderTarget, type Purchase } from '@/lib/client/purchases';
import { useEntries, useSession } from '@/lib/client/session';

export function orderTargetOf(target: DrawTarget): OrderTarget {
  const seriesId = target.flow.flowId;
  if ('shot' in target) return { seriesId, designId: target.shot.id };
  return { seriesId, designId: target.look.design.id, variant: target.look.variant };
}

/** The purchase for this target that has no jobs yet, if there is one. */
export function usePurchase(target: OrderTarget): Purchase | undefined {
  return useEntries(useSession().purchases).find(({ order }) => isSameTarget(order, target));
}
