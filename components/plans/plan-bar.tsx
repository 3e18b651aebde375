import { useState, type ReactNode } from 'react';
import { ModelMenu } from '@/components/generate/model-menu';
import { usePurchase } from '@/components/generate/use-purchase';
import { PausedProviders } from '@/components/jobs/paused-providers';
import { Button } from '@/components/ui/button';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { formatNumber } from '@/lib/client/format';
import type { Purchase } from '@/lib/client/purchases';
import { useCanEdit, useSession } from '@/lib/client/session';
import { PlanDialog } from './plan-dialog';
import { PlanProgress } from './plan-progress';
import { PlanWarnings } from './plan-warnings';
import { RunPlanButton } from './run-plan-button';
import type { Plan, Planning } from './use-plan';

function summaryOf({ items, skipped }: Plan, thing: string): string {
  const skippedAs = (code: string): number => skipped.filter((one) => one.code === code).length;
  const counts = {
    'ready to draw': items.length,
    'being drawn': skippedAs('open_job'),
    'to review': skippedAs('awaiting_review'),
    'not described': skippedAs('no_description'),
    'waiting for a kept reference': skippedAs('no_reference'),
    'with too many pictures for this model': skippedAs('too_many_references'),
    'left for the next plan': skippedAs('over_limit'),
    locked: skippedAs('locked'),
  };
  const parts = Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? `${formatNumber(count)} ${what}` : [],
  );
  return parts.join(' · ') || `Every ${thing} is there and up to date.`;
}

interface PlanBarProps {
  planning: Planning;
  /** Further buttons. */
  children?: ReactNode;
}

/** What is left to draw on this screen, and the button that draws it all. */
export function PlanBar({ planning, children }: PlanBarProps): ReactNode {
  const canEdit = useCanEdit();
  const [isOpen, setOpen] = useState(false);
  const { flow, plan, error, drawing, scope } = planning;
  const purchase = usePurchase(planning.target);
  const isOfFrames = scope.episodeId !== undefined;
  const hasSubjects =
    isOfFrames ||
    scope.kinds?.includes('character') ||
    flow.locations.length + flow.props.length > 0;
  const hasChoice =
    plan &&
    (plan.items.length > 0 || plan.skipped.some(({ code }) => code === 'too_many_references'));

  function close(): void {
    setOpen(false);
    // The bar and the marks on the pictures tell of everything.
    planning.choose({ only: undefined });
  }

  if (!canEdit || !hasSubjects) return null;
  return (
    <section aria-label="Plan" className="flex flex-col gap-3 card bg-panel px-4 py-3">
      <div className="flex min-h-9 flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="text-muted">
          {plan
            ? summaryOf(plan, isOfFrames ? 'frame' : 'reference')
            : !error && 'Looking for what is missing…'}
        </p>
        <div className="flex flex-wrap gap-2 max-sm:w-full max-sm:*:grow">
          <Button variant="ghost" disabled={!plan} onClick={() => setOpen(true)}>
            See the plan
          </Button>
          {(drawing.isModelGone || (isOfFrames && hasChoice)) && <ModelMenu drawing={drawing} />}
          {children}
          <RunPlanButton planning={planning} />
        </div>
      </div>
      {plan && isOfFrames && <PlanWarnings flow={flow} plan={plan} />}
      {plan?.running.map((run) => (
        <PlanProgress key={run.workId} run={run} />
      ))}
      {plan && plan.running.length > 0 && <PausedProviders model={plan.model} />}
      {purchase && <PurchaseTrouble purchase={purchase} />}
      <ErrorNotice error={error} />
      {isOpen && <PlanDialog title="The plan" planning={planning} onClose={close} />}
    </section>
  );
}

function PurchaseTrouble({ purchase: { requestId, state } }: { purchase: Purchase }): ReactNode {
  const { purchases } = useSession();
  if (state.is === 'refused') return <Notice tone="danger">{state.reason}</Notice>;
  if (state.is !== 'unanswered') return null;
  return (
    <Notice tone="warning">
      The studio did not answer. Trying again never buys this plan twice.{' '}
      <button className="link" onClick={() => void purchases.resume(requestId)}>
        Try again
      </button>
    </Notice>
  );
}
