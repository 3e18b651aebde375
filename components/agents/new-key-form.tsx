import { Check, KeyRound } from 'lucide-react';
import { Checkbox } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useBudgetAction } from '@/components/budgets/use-budgets';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/client/call';
import { useSession } from '@/lib/client/session';
import type { Period } from '@/lib/credits/budget.contract';
import type { Scope } from '@/lib/platform/fields.contract';
import { MAX_NAME_LENGTH } from '@/lib/platform/limits';
import { BudgetFields, SeriesField } from './key-limits';

const SCOPE_CHOICES = [
  { scope: 'read', label: 'Read', allows: 'See series, pictures and the balance' },
  { scope: 'write', label: 'Write', allows: 'Edit series and keep pictures' },
  { scope: 'generate', label: 'Generate', allows: 'Spend credits on new pictures' },
] as const;

export function NewKeyForm({
  onCreated,
}: {
  onCreated: (key: OutputOf<'create_api_key'>) => void;
}): ReactNode {
  const { role } = useSession().viewer;
  const create = useBudgetAction('create_api_key');
  // A key can do no more than its maker.
  const choices = SCOPE_CHOICES.filter(({ scope }) => role !== 'viewer' || scope === 'read');
  const [scopes, setScopes] = useState<Scope[]>(choices.map(({ scope }) => scope));

  function submit(text: (name: string) => string): void {
    const period = text('period') as Period | '';
    const budget = period ? { period, limitCredits: Number(text('credits')) } : undefined;
    const seriesId = text('seriesId') || undefined;
    create.mutate({ name: text('name'), scopes, seriesId, budget }, { onSuccess: onCreated });
  }

  return (
    <Form onSubmit={submit}>
      <Input
        label="Key name"
        name="name"
        required
        maxLength={MAX_NAME_LENGTH}
        placeholder="Claude Code on my laptop"
      />
      <fieldset>
        <legend className="mb-1.5 font-medium">What it may do</legend>
        <div className="grid gap-2 sm:grid-cols-3">
          {choices.map(({ scope, label, allows }) => (
            <label
              key={scope}
              className="flex cursor-pointer gap-2.5 rounded-lg border bg-raised p-3 hover:border-edge"
            >
              <Checkbox.Root
                checked={scopes.includes(scope)}
                onCheckedChange={(isOn) =>
                  setScopes(isOn ? [...scopes, scope] : scopes.filter((other) => other !== scope))
                }
                className="mt-0.5 grid size-4 shrink-0 place-items-center rounded border border-muted text-white aria-checked:border-accent aria-checked:bg-accent"
              >
                <Checkbox.Indicator>
                  <Check className="size-3" strokeWidth={3} />
                </Checkbox.Indicator>
              </Checkbox.Root>
              <span>
                <span className="block font-medium">{label}</span>
                <span className="text-[13px] text-muted">{allows}</span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      <SeriesField />
      {scopes.includes('generate') && <BudgetFields />}
      <ErrorNotice error={create.error} />
      <Button
        type="submit"
        variant="primary"
        icon={KeyRound}
        busy={create.isPending}
        disabled={scopes.length === 0}
        className="self-end"
      >
        Make key
      </Button>
    </Form>
  );
}
