import type { ReactNode } from 'react';
import { BuyButton } from '@/components/generate/buy-button';
import { formatNumber } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';
import type { Plan, Planning } from './use-plan';

function wordsFor({ items }: Plan): string {
  const [need, other] = new Set(items.map((item) => item.need));
  const noun = items.length === 1 ? 'reference' : 'references';
  const which = other ? noun : `${need} ${noun}`;
  return `${need === 'outdated' && !other ? 'Redraw' : 'Draw'} ${formatNumber(items.length)} ${which}`;
}

export function RunPlanButton({
  planning: { flow, plan, isStale },
  onBought,
}: {
  planning: Planning;
  onBought?: () => void;
}): ReactNode {
  const { purchases } = useSession();
  if (!plan || plan.items.length === 0) return null;
  const target = { seriesId: flow.flowId };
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
      {wordsFor(plan)}
    </BuyButton>
  );
}
