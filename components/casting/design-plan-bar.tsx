import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { PlanBar } from '@/components/generation/plans/plan-bar';
import type { Planning } from '@/components/generation/plans/use-plan';
import { Button } from '@/components/ui/button';
import { formatNumber } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import type { Design } from '@/lib/rules/looks';
import { offerFor, useKeepOffers } from './use-keep-offers';

interface DesignPlanBarProps {
  planning: Planning;
  /** The designs on the screen. Only their pictures may be kept from here. */
  designs: Design[];
}

export function DesignPlanBar({ planning, designs }: DesignPlanBarProps): ReactNode {
  const { needsOf } = planning;
  const keep = useKeepOffers();
  const offers = designs.flatMap((design) => offerFor(design, needsOf(design.id)) ?? []);
  if (!useCanEdit()) return null;
  return (
    <PlanBar planning={planning}>
      {offers.length > 1 && (
        <Button icon={CheckCheck} onClick={() => keep(offers)}>
          Keep all {formatNumber(offers.length)}
        </Button>
      )}
    </PlanBar>
  );
}
