import type { ReactNode } from 'react';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Filter } from '@/components/ui/filter';
import { ErrorNotice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { countOf } from '@/lib/client/format';
import { MAX_CANDIDATES } from '@/lib/rules/limits';
import { VIEWS } from '@/lib/rules/placement';
import { ModelMenu } from '../model-menu';
import { QualityChoice } from '../quality-choice';
import { PlanList } from './plan-list';
import { PlanWarnings } from './plan-warnings';
import { RunPlanButton } from './run-plan-button';
import type { Planning } from './use-plan';

const SHEETS = [
  { value: 'turnaround', label: 'With turnarounds' },
  { value: 'expressions', label: 'With expressions' },
  { value: VIEWS.join(), label: 'With both sheets' },
];

const NEEDS = [
  { value: 'missing', label: 'Only missing' },
  { value: 'outdated', label: 'Only outdated' },
] as const;

const COUNTS = Array.from({ length: MAX_CANDIDATES }, (_, index) => ({
  value: String(index + 1),
  label: `${countOf(index + 1, 'picture')} each`,
}));

interface PlanDialogProps {
  title: string;
  planning: Planning;
  onClose: () => void;
}

export function PlanDialog({ title, planning, onClose }: PlanDialogProps): ReactNode {
  const { plan, scope, choices, choose } = planning;
  return (
    <Dialog
      wide
      title={title}
      description="Exactly this is bought, as candidates for you to review. No kept picture is replaced."
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <div className="flex flex-wrap gap-2">
          <ModelMenu drawing={planning.drawing} />
          <QualityChoice drawing={planning.drawing} />
          <Filter
            name="How many"
            size="normal"
            choices={COUNTS}
            value={String(choices.candidates)}
            onChange={(value) => choose({ candidates: Number(value) })}
          />
          <Filter
            name="Which"
            size="normal"
            all="Missing and outdated"
            choices={NEEDS}
            value={choices.only}
            onChange={(only) => choose({ only: NEEDS.find(({ value }) => value === only)?.value })}
          />
          {scope.kinds?.includes('character') && (
            <Filter
              name="Sheets"
              size="normal"
              all="No new sheets"
              choices={SHEETS}
              value={choices.views.join()}
              onChange={(value) => choose({ views: VIEWS.filter((view) => value.includes(view)) })}
            />
          )}
        </div>
        {plan ? (
          <>
            <PlanList
              flow={planning.flow}
              episodeId={scope.episodeId}
              plan={plan}
              onOpenPrompt={() => choose({ prompts: true })}
            />
            <PlanWarnings flow={planning.flow} plan={plan} />
          </>
        ) : (
          !planning.error && <Skeleton block="h-40" />
        )}
        <ErrorNotice error={planning.error} />
        <DialogActions decline="Close">
          <RunPlanButton planning={planning} onBought={onClose} />
        </DialogActions>
      </div>
    </Dialog>
  );
}
