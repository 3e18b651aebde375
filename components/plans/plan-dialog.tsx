import type { ReactNode } from 'react';
import { ModelMenu } from '@/components/generate/model-menu';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Filter } from '@/components/ui/filter';
import { Notice } from '@/components/ui/notice';
import { Picture } from '@/components/ui/picture';
import { VIEWS, type Subject } from '@/lib/assets/image.contract';
import { lookLabel } from '@/lib/client/designs';
import { countOf } from '@/lib/client/format';
import { MAX_CANDIDATES } from '@/lib/platform/limits';
import { RunPlanButton } from './run-plan-button';
import type { Plan, Planning } from './use-plan';

const SHEETS = [
  { value: 'turnaround', label: 'With turnarounds' },
  { value: 'expressions', label: 'With expressions' },
  { value: VIEWS.join(), label: 'With both sheets' },
];

const COUNTS = Array.from({ length: MAX_CANDIDATES }, (_, index) => ({
  value: String(index + 1),
  label: `${countOf(index + 1, 'picture')} each`,
}));

interface PlanDialogProps {
  planning: Planning;
  plan: Plan;
  onClose: () => void;
}

export function PlanDialog({ planning, plan, onClose }: PlanDialogProps): ReactNode {
  const { choices, choose } = planning;
  return (
    <Dialog
      wide
      title="The plan"
      description="Exactly this is bought, as candidates for you to review. No kept picture is replaced."
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <div className="flex flex-wrap gap-2">
          <ModelMenu drawing={planning.drawing} />
          <Filter
            name="How many"
            size="normal"
            choices={COUNTS}
            value={String(choices.candidates)}
            onChange={(value) => choose({ candidates: Number(value) })}
          />
          {planning.kinds.includes('character') && (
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
        <div
          role="region"
          aria-label="What it draws and skips"
          tabIndex={0}
          className="max-h-[45dvh] overflow-y-auto rounded-lg border px-3 text-[13px]"
        >
          {plan.items.length === 0 && <p className="py-3 text-muted">There is nothing to draw.</p>}
          <ul className="divide-y">
            {plan.items.map(({ subject, outdated, references, priceCredits }, index) => (
              <Row key={index} subject={subject} note={outdated ?? 'It has no kept picture.'}>
                <span className="flex max-w-2/5 flex-wrap justify-end gap-1">
                  {references.map(({ uri, label }) => (
                    <Picture
                      key={uri}
                      uri={uri}
                      alt={`Sent along: ${label}`}
                      width={160}
                      crop
                      className="size-8 rounded-md border"
                    />
                  ))}
                </span>
                <span className="shrink-0 tabular-nums">{countOf(priceCredits, 'credit')}</span>
              </Row>
            ))}
          </ul>
          {plan.skipped.length > 0 && <h3 className="border-t pt-3 font-semibold">Skipped</h3>}
          <ul className="divide-y">
            {plan.skipped.map(({ subject, reason }, index) => (
              <Row key={index} subject={subject} note={reason} />
            ))}
          </ul>
        </div>
        {plan.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
        <DialogActions decline="Close">
          <RunPlanButton planning={planning} onBought={onClose} />
        </DialogActions>
      </div>
    </Dialog>
  );
}

function Row({
  subject,
  note,
  children,
}: {
  subject: Subject;
  note: string;
  children?: ReactNode;
}): ReactNode {
  const look = lookLabel(subject);
  return (
    <li className="flex items-center gap-3 py-2">
      <div className="min-w-0 flex-1">
        <p className="font-medium">
          <bdi>{subject.name}</bdi>
          {look && <span className="font-normal text-muted"> · {look}</span>}
        </p>
        <p className="text-muted">{note}</p>
      </div>
      {children}
    </li>
  );
}
