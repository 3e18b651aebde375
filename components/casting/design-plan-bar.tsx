import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { PlanBar } from '@/components/generation/plans/plan-bar';
import type { Planning } from '@/components/generation/plans/use-plan';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { designsOf, type Design } from '@/lib/rules/looks';
import { offerFor, useKeepOffers } from './use-keep-offers';

interface DesignPlanBarProps {
  planning: Planning;
  /** The designs on the screen. Only their pictures may be kept from here. */
  designs: Design[];
}

export function DesignPlanBar({ planning, designs }: DesignPlanBarProps): ReactNode {
  const { flow, needsOf } = planning;
  const keep = useKeepOffers();
  const offers = designs.flatMap((design) => offerFor(design, needsOf(design.id)) ?? []);
  const isUnstyled =
    !flow.visualStyle && designsOf(flow).every(({ referenceImageUri }) => !referenceImageUri);
  if (!useCanEdit()) return null;
  return (
    <div className="flex flex-col gap-3">
      {isUnstyled && (
        <Notice tone="info">
          This series has no style yet.{' '}
          <Link href={paths.style(flow.flowId)} className="link">
            Describe it first
          </Link>
          , because pictures that are drawn before that become outdated.
        </Notice>
      )}
      <PlanBar planning={planning}>
        {offers.length > 1 && (
          <Button icon={CheckCheck} onClick={() => keep(offers)}>
            Keep all {formatNumber(offers.length)}
          </Button>
        )}
      </PlanBar>
    </div>
  );
}
