'use client';

import { useState, type ReactNode } from 'react';
import { Button, LinkButton } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { StandalonePage } from '@/components/ui/standalone-page';
import { call, post } from '@/lib/client/call';
import { explain } from '@/lib/client/failures';
import { countOf, formatMoment } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useHydrated } from '@/lib/client/use-hydrated';
import {
  RESTORE_WARNINGS,
  type AccessExceptions,
  type SuspendedAccess,
} from '@/lib/operator/confirmation/confirm-studio.contract';
import { KeyChoices, PeopleChoices, type PersonChoice } from './access-choices';

interface Counts {
  reinstatedPeople: number;
  reinstatedKeys: number;
}

function inWords({ reinstatedPeople: people, reinstatedKeys: keys }: Counts): string {
  return `${people} ${people === 1 ? 'person' : 'people'} and ${countOf(keys, 'key')}`;
}

interface ConfirmRestoreProps {
  access: SuspendedAccess;
  /** From the printed link. An administrator who is signed in needs none. */
  token?: string;
}

export function ConfirmRestore({ access, token }: ConfirmRestoreProps): ReactNode {
  const isHydrated = useHydrated();
  const [choices, setChoices] = useState<Record<string, PersonChoice>>({});
  const [revokeKeyIds, setRevokeKeyIds] = useState<string[]>([]);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();
  const [confirmed, setConfirmed] = useState<Counts>();

  const chosenFor = (choice: PersonChoice): string[] =>
    Object.keys(choices).filter((userId) => choices[userId] === choice);
  const exceptions: AccessExceptions = {
    removeUserIds: chosenFor('remove'),
    clearPasswordUserIds: chosenFor('clear_password'),
    revokeKeyIds,
  };

  async function confirm(): Promise<void> {
    setBusy(true);
    await (
      token
        ? post<Counts>('/api/restored', { token, ...exceptions })
        : call('confirm_studio', { only: 'access', ...exceptions })
    ).then(setConfirmed, setError);
    setBusy(false);
  }

  if (confirmed) {
    return (
      <StandalonePage title="Access is confirmed" lead={`${inWords(confirmed)} have access again.`}>
        <div className="flex flex-col gap-4">
          {exceptions.clearPasswordUserIds.length > 0 && (
            <Notice tone="info">
              Where you left out the old password, give a new one with{' '}
              <code className="text-xs whitespace-nowrap">flow-studio reset-password EMAIL</code>.
            </Notice>
          )}
          <LinkButton href={paths.home} variant="primary">
            Open the studio
          </LinkButton>
        </div>
      </StandalonePage>
    );
  }

  // The server does not know the reader's time zone.
  const takenAt = isHydrated ? formatMoment(access.restoredFrom) : access.restoredFrom;
  const counts = {
    reinstatedPeople: access.people.length - exceptions.removeUserIds.length,
    reinstatedKeys: access.keys.filter(
      ({ keyId, userId }) => !revokeKeyIds.includes(keyId) && choices[userId] !== 'remove',
    ).length,
  };
  return (
    <StandalonePage
      wide
      title="Confirm who has access"
      lead={`This studio was restored from a backup of ${takenAt}. Its people and keys are suspended until you confirm them.`}
    >
      <Form onSubmit={() => void confirm()}>
        <Notice tone="warning" quiet>
          <p>
            <strong className="font-semibold">Ended access may come back.</strong>{' '}
            {RESTORE_WARNINGS.access} Leave those out below.
          </p>
          <p className="mt-2">
            <strong className="font-semibold">Later spending is not counted.</strong>{' '}
            {RESTORE_WARNINGS.spending}
          </p>
        </Notice>
        <PeopleChoices people={access.people} choices={choices} onChange={setChoices} />
        <KeyChoices
          keys={access.keys}
          revokeKeyIds={revokeKeyIds}
          removeUserIds={exceptions.removeUserIds}
          onChange={setRevokeKeyIds}
        />
        <p className="text-[13px] leading-5 text-muted">
          Roles, provider accounts and the webhook are also as they were then. Sign-ins,
          invitations, review links and OAuth connections have ended, and do not come back.
        </p>
        {error !== undefined && <Notice tone="danger">{explain(error)}</Notice>}
        <Button type="submit" variant="primary" busy={isBusy} disabled={!isHydrated}>
          Confirm {inWords(counts)}
        </Button>
      </Form>
    </StandalonePage>
  );
}
