import { Check } from 'lucide-react';
import { Checkbox } from 'radix-ui';
import type { ReactNode } from 'react';

const SCOPE_CHOICES = [
  { scope: 'read', label: 'Read', allows: 'See series, pictures and the balance' },
  { scope: 'write', label: 'Write', allows: 'Edit series and keep pictures' },
  { scope: 'generate', label: 'Generate', allows: 'Spend credits on new pictures' },
] as const;

export const AGENT_SCOPES = SCOPE_CHOICES.map(({ scope }) => scope);
type AgentScope = (typeof AGENT_SCOPES)[number];

interface ScopeFieldsProps {
  offered: AgentScope[];
  chosen: AgentScope[];
  onChange: (chosen: AgentScope[]) => void;
}

export function ScopeFields({ offered, chosen, onChange }: ScopeFieldsProps): ReactNode {
  return (
    <fieldset className="@container">
      <legend className="mb-1.5 font-medium">What it may do</legend>
      <div className="grid gap-2 @md:grid-cols-3">
        {SCOPE_CHOICES.filter(({ scope }) => offered.includes(scope)).map(
          ({ scope, label, allows }) => (
            <label
              key={scope}
              className="flex cursor-pointer gap-2.5 rounded-lg border bg-raised p-3 hover:border-edge"
            >
              <Checkbox.Root
                checked={chosen.includes(scope)}
                onCheckedChange={(isOn) =>
                  onChange(isOn ? [...chosen, scope] : chosen.filter((other) => other !== scope))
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
          ),
        )}
      </div>
    </fieldset>
  );
}
