'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { post } from '@/lib/client/call';
import { explain, fieldProblems, problemWith } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { signInWithPassword } from '@/lib/client/sign-in';
import { useHydrated } from '@/lib/client/use-hydrated';
import type { DefaultChoice } from '@/lib/providers/catalog/default-model';
import { MAX_NAME_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/rules/limits';
import { DefaultModelQuestion } from './default-model-question';
import { PasswordInput } from './password-input';

export function SetUpForm({
  token,
  models,
}: {
  token: string;
  models: DefaultChoice[];
}): ReactNode {
  const isHydrated = useHydrated();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  async function setUp(text: (name: string) => string): Promise<void> {
    const [email, password] = [text('email'), text('password')];
    const name = text('name').trim() || undefined;
    const defaultModel = text('defaultModel') || undefined;
    setBusy(true);
    try {
      await post('/api/setup', { token, name, email, password, defaultModel });
      // The account exists now, so leave the form even if signing in fails.
      if (await signInWithPassword(email, password, paths.home)) location.replace(paths.signIn());
    } catch (failure) {
      setError(failure);
      setBusy(false);
    }
  }

  const faultyField = fieldProblems(error)[0]?.path;

  return (
    <Form onSubmit={(text) => void setUp(text)}>
      <Input
        autoFocus
        label="Name (optional)"
        name="name"
        autoComplete="name"
        maxLength={MAX_NAME_LENGTH}
        error={problemWith(error, 'name')}
      />
      <Input
        label="E-mail"
        name="email"
        type="email"
        autoComplete="username"
        required
        error={problemWith(error, 'email')}
      />
      <PasswordInput
        autoComplete="new-password"
        minLength={MIN_PASSWORD_LENGTH}
        hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
        error={problemWith(error, 'password')}
      />
      {models.length > 0 && (
        <DefaultModelQuestion models={models} error={problemWith(error, 'defaultModel')} />
      )}
      {error !== undefined && !faultyField && <Notice tone="danger">{explain(error)}</Notice>}
      <Button type="submit" variant="primary" busy={isBusy} disabled={!isHydrated} className="mt-2">
        Create account
      </Button>
    </Form>
  );
}
