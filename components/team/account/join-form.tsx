'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import type { InvitationOffer } from '@/lib/accounts/invitations';
import { post } from '@/lib/client/call';
import { explain, fieldProblems, problemWith } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { signInWithPassword } from '@/lib/client/sign-in';
import { useHydrated } from '@/lib/client/use-hydrated';
import { MAX_NAME_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/rules/limits';
import { PasswordInput } from './password-input';

export function JoinForm({
  token,
  offer: { email, hasAccount },
}: {
  token: string;
  offer: InvitationOffer;
}): ReactNode {
  const isHydrated = useHydrated();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  async function join(name: string, password: string): Promise<void> {
    setBusy(true);
    setError(undefined);
    try {
      const { workspaceId } = await post<{ workspaceId: string }>('/api/invitations', {
        token,
        name: name.trim() || undefined,
        password,
      });
      // The invitation is used up, so leave the form even if signing in fails.
      if (await signInWithPassword(email, password, paths.home, workspaceId))
        location.replace(paths.signIn());
    } catch (failure) {
      setError(failure);
      setBusy(false);
    }
  }

  return (
    <Form onSubmit={(text) => void join(text('name'), text('password'))}>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={email} />
      {hasAccount ? (
        <PasswordInput
          autoComplete="current-password"
          hint="This address has an account here. Enter its password."
          error={problemWith(error, 'password')}
        />
      ) : (
        <>
          <Input
            label="Name"
            name="name"
            autoComplete="name"
            required
            maxLength={MAX_NAME_LENGTH}
            hint="Shown beside your edits."
            error={problemWith(error, 'name')}
          />
          <PasswordInput
            autoComplete="new-password"
            minLength={MIN_PASSWORD_LENGTH}
            hint={`Choose one of at least ${MIN_PASSWORD_LENGTH} characters.`}
            error={problemWith(error, 'password')}
          />
        </>
      )}
      {error !== undefined && fieldProblems(error).length === 0 && (
        <Notice tone="danger">{explain(error)}</Notice>
      )}
      <Button type="submit" variant="primary" busy={isBusy} disabled={!isHydrated} className="mt-2">
        Join
      </Button>
    </Form>
  );
}
