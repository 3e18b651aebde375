import type { ReactNode } from 'react';
import { BuyButton } from '@/components/generate/buy-button';
import { formatNumber } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';
import type { Plan, Planning } from './use-plan';

function wordsFor({ items }: Plan, thing: string): string {
  const [need, other] = new Set(items.map((item) => item.need));
  const noun = items.length === 1 ? thing : `${thing}s`;
  const which = other ? noun : `${need} ${noun}`;
  return `${need === 'outdated' && !other ? 'Redraw' : 'Draw'} ${formatNumber(items.length)} ${which}`;
}

export function RunPlanButton({
  planning: { scope, target, plan, isStale },
  onBought,
}: {
  planning: Planning;
  onBought?: () => void;
}): ReactNode {
  const { purchases } = useSession();
  if (!plan || plan.items.length === 0) return null;
  return (
    <BuyButton
      target={target}
      priceCredits={plan.totalCredits}
      disabled={isStale}
      onBuy={() => {
        void purchases.buy({ ...target, operation: 'run_plan', input: { planId: plan.planId } });
        onBought?.();
      }}
    >
      {wordsFor(plan, scope.episodeId ? 'frame' : 'reference')}
    </BuyButton>
  );
}
