'use client';

import { useState, type ReactNode } from 'react';
import { useRouter } from 'next/navigation';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { Button } from '@/components/ui/button';
import { Initial } from '@/components/ui/initial';
import { NameDialog } from '@/components/ui/name-dialog';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { call } from '@/lib/client/call';
import { ROLE_WORDS } from '@/lib/client/role-words';
import { useSession } from '@/lib/client/session';
import { PasswordForm } from './password-form';

export function AccountScreen({ provider }: { provider: string | undefined }): ReactNode {
  const { name, email, role, isAdministrator, workspaceName, hasPassword } = useSession().viewer;
  return (
    <Screen title="Account" layout="narrow">
      <ScreenHeading title="Account" lead="The same in all of your workspaces." />
      <Section title="You">
        <div className="flex items-center gap-3">
          <Initial name={name} className="size-10 rounded-full bg-ink/8" />
          <p className="flex min-w-0 flex-col items-start *:max-w-full">
            <bdi className="font-medium">{name}</bdi>
            <span className="text-[13px] text-muted">{email}</span>
          </p>
          <ChangeNameButton current={name} />
        </div>
        <p className="text-muted">
          {isAdministrator ? (
            'You are an administrator of this studio, and so an owner of every workspace.'
          ) : (
            <>
              In <bdi>{workspaceName}</bdi> you are {ROLE_WORDS[role].noun}, who{' '}
              {ROLE_WORDS[role].can}.
            </>
          )}
        </p>
      </Section>
      <Section
        title="Password"
        description={
          hasPassword && 'Changing it signs you out everywhere else. Agents’ keys keep working.'
        }
      >
        {hasPassword ? (
          <PasswordForm email={email} />
        ) : (
          <Notice tone="info">
            You sign in with {provider ?? 'single sign-on'}, so this studio keeps no password for
            you.
          </Notice>
        )}
      </Section>
    </Screen>
  );
}

function ChangeNameButton({ current }: { current: string }): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="small" className="ml-auto" onClick={() => setOpen(true)}>
        Change name
      </Button>
      {isOpen && (
        <NameDialog
          title="Change your name"
          description="It is shown beside your edits and purchases."
          label="Name"
          initial={current}
          action="Save"
          onSubmit={(name) => call('change_name', { name }).then(() => router.refresh())}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
