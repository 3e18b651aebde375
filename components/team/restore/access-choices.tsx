import type { ReactNode } from 'react';
import { COMPACT_CONTROL_CLASS } from '@/components/ui/field';
import { isolate } from '@/lib/client/format';
import type { SuspendedAccess } from '@/lib/operator/confirmation/confirm-studio.contract';

export type PersonChoice = 'reinstate' | 'clear_password' | 'remove';

function Group({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-[13px] font-medium">{title}</legend>
      <div className="divide-y rounded-lg border">{children}</div>
    </fieldset>
  );
}

function Row({
  name,
  detail,
  children,
}: Record<'name' | 'detail', string> & { children: ReactNode }): ReactNode {
  return (
    <label className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 py-2.5">
      <span className="min-w-0 grow basis-56 wrap-anywhere">
        <span className="block font-medium">{name}</span>
        <span className="block text-[13px] text-muted">{detail}</span>
      </span>
      {children}
    </label>
  );
}

const SELECT_CLASS = `${COMPACT_CONTROL_CLASS} w-full sm:w-64`;

interface PeopleChoicesProps {
  people: SuspendedAccess['people'];
  choices: Record<string, PersonChoice>;
  onChange: (choices: Record<string, PersonChoice>) => void;
}

export function PeopleChoices({ people, choices, onChange }: PeopleChoicesProps): ReactNode {
  return (
    <Group title="People">
      {people.map(({ userId, name, email, roles, hasPassword }) => (
        <Row key={userId} name={name} detail={[email, ...roles].map(isolate).join(' · ')}>
          <select
            className={SELECT_CLASS}
            value={choices[userId] ?? 'reinstate'}
            onChange={({ target }) =>
              onChange({ ...choices, [userId]: target.value as PersonChoice })
            }
          >
            <option value="reinstate">Reinstate</option>
            {hasPassword && (
              <option value="clear_password">Reinstate without the old password</option>
            )}
            <option value="remove">Remove</option>
          </select>
        </Row>
      ))}
    </Group>
  );
}

interface KeyChoicesProps {
  keys: SuspendedAccess['keys'];
  revokeKeyIds: string[];
  removeUserIds: string[];
  onChange: (revokeKeyIds: string[]) => void;
}

export function KeyChoices({
  keys,
  revokeKeyIds,
  removeUserIds,
  onChange,
}: KeyChoicesProps): ReactNode {
  return (
    <Group title="API keys">
      {keys.map(({ keyId, userId, name, lastFour, holder }) => {
        const goesWithMaker = removeUserIds.includes(userId);
        const others = revokeKeyIds.filter((one) => one !== keyId);
        return (
          <Row key={keyId} name={name} detail={`…${lastFour} · ${isolate(holder)}`}>
            <select
              className={`${SELECT_CLASS} disabled:opacity-60`}
              disabled={goesWithMaker}
              value={goesWithMaker || revokeKeyIds.includes(keyId) ? 'revoke' : 'reinstate'}
              onChange={({ target }) =>
                onChange(target.value === 'revoke' ? [...others, keyId] : others)
              }
            >
              <option value="reinstate">Reinstate</option>
              <option value="revoke">{goesWithMaker ? 'Revoke with its maker' : 'Revoke'}</option>
            </select>
          </Row>
        );
      })}
    </Group>
  );
}
