import type { ComponentProps, ReactNode } from 'react';
import { Input, Select } from '@/components/ui/field';
import { PERIOD_WORDS } from '@/lib/client/budget-words';
import { distinctSeries } from '@/lib/client/namesakes';
import { useSession } from '@/lib/client/session';
import { useEveryPage, useOperation } from '@/lib/client/use-operation';
import type { Budget } from '@/lib/credits/budget.contract';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';
import { tellApart } from '@/lib/rules/names';

export function CreditsInput(props: ComponentProps<typeof Input>): ReactNode {
  return (
    <Input type="number" name="credits" required min={0} max={MAX_WALLET_CREDITS} {...props} />
  );
}

export function PeriodOptions(): ReactNode {
  return Object.entries(PERIOD_WORDS).map(([period, { choice }]) => (
    <option key={period} value={period}>
      {choice}
    </option>
  ));
}

/** Whom a budget limits. Empty: the whole workspace. */
export type Target = Pick<Budget, 'userId' | 'keyId' | 'flowId'>;

interface TargetSelectProps {
  workspaceId: string;
  value: Target;
  onChange: (target: Target) => void;
}

export function TargetSelect({ workspaceId, value, onChange }: TargetSelectProps): ReactNode {
  const isOpen = useSession().viewer.workspaceId === workspaceId;
  const members = useOperation('list_members', { workspaceId }).data?.members ?? [];
  const keys = useEveryPage('list_api_keys', { workspaceId }).flatMap((page) => page.keys);
  const flows = distinctSeries(useEveryPage('list_flows', {}).flatMap((page) => page.flows));
  const groups: Record<string, { target: Target; label: string }[]> = {
    'Members, with their keys': members.map(({ userId, name, email }) => ({
      target: { userId },
      label: `${name} (${email})`,
    })),
    Keys: tellApart(keys, 'name', ({ keyId }) => keyId).map(({ keyId, name, lastFour }) => ({
      target: { keyId },
      label: lastFour ? `${name} (…${lastFour})` : name,
    })),
    Series: isOpen ? flows.map(({ flowId, name }) => ({ target: { flowId }, label: name })) : [],
  };
  return (
    <Select
      label="Applies to"
      hint={!isOpen && 'To limit a series, switch to its workspace first.'}
      value={JSON.stringify(value)}
      onChange={(event) => onChange(JSON.parse(event.target.value) as Target)}
    >
      <option value="{}">The whole workspace</option>
      {Object.entries(groups).map(
        ([group, choices]) =>
          choices.length > 0 && (
            <optgroup key={group} label={group}>
              {choices.map(({ target, label }) => (
                <option key={JSON.stringify(target)} value={JSON.stringify(target)}>
                  {label}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </Select>
  );
}
