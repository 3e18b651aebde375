import { isSameTarget, type Purchase, type Target } from '@/lib/client/purchases';
import { useEntries, useSession } from '@/lib/client/session';
import type { AnySitting } from '@/lib/client/sittings';

export function targetOf(sitting: AnySitting): Target {
  const seriesId = sitting.flow.flowId;
  if ('shot' in sitting) return { seriesId, designId: sitting.shot.id };
  return { seriesId, designId: sitting.look.design.id, variant: sitting.look.variant };
}

/** The click that has not become jobs yet. */
export function usePurchase(target: Target): Purchase | undefined {
  return useEntries(useSession().purchases).find(({ order }) => isSameTarget(order, target));
}
