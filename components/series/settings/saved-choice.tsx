import { useMutation } from '@tanstack/react-query';
import { RadioGroup } from 'radix-ui';
import { useId, type ReactNode } from 'react';
import { SaveStatus } from '@/components/editing/save-status';
import { ErrorNotice } from '@/components/ui/notice';
import { useEdits } from '@/lib/client/edits/use-edits';
import { useCanEdit } from '@/lib/client/session';
import type { Flow } from '@/lib/series/flow.contract';

const PROGRESS = { idle: undefined, pending: 'saving', success: 'saved', error: 'stuck' } as const;

interface SavedChoiceProps {
  flow: Flow;
  setting: 'aspectRatio' | 'defaultModel';
  label: string;
  hint?: string;
  className: string;
  children: ReactNode;
}

/** A setting with a few options, saved as soon as one is chosen. */
export function SavedChoice({
  flow,
  setting,
  label,
  hint,
  className,
  children,
}: SavedChoiceProps): ReactNode {
  const labelId = useId();
  const canEdit = useCanEdit();
  const edits = useEdits();
  const save = useMutation({
    mutationFn: async (value: string) => edits.changeSeries({ [setting]: value })?.answer,
  });
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between">
        <span id={labelId} className="font-medium">
          {label}
        </span>
        <SaveStatus progress={PROGRESS[save.status]} />
      </div>
      <RadioGroup.Root
        aria-labelledby={labelId}
        className={className}
        disabled={!canEdit}
        value={flow[setting]}
        onValueChange={(value) => save.mutate(value)}
      >
        {children}
      </RadioGroup.Root>
      {hint && <p className="text-[13px] text-muted">{hint}</p>}
      <ErrorNotice error={save.error} />
    </div>
  );
}

export function Option({ className, ...props }: RadioGroup.RadioGroupItemProps): ReactNode {
  return (
    <RadioGroup.Item
      {...props}
      className={`rounded-lg border bg-raised not-aria-checked:enabled:hover:border-edge disabled:cursor-default not-aria-checked:disabled:opacity-60 aria-checked:border-accent aria-checked:bg-accent/6 aria-checked:ring-1 aria-checked:ring-accent ${className}`}
    />
  );
}
