'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { signInWithPassword } from '@/lib/client/sign-in';
import { useHydrated } from '@/lib/client/use-hydrated';
import { PasswordInput } from './password-input';

export function SignInForm({ next }: { next: string }): ReactNode {
  const isHydrated = useHydrated();
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function signIn(email: string, password: string): Promise<void> {
    setBusy(true);
    setProblem(undefined);
    const reason = await signInWithPassword(email, password, next);
    setProblem(reason);
    setBusy(!reason);
  }

  return (
    <Form onSubmit={(text) => void signIn(text('email'), text('password'))}>
      <Input label="E-mail" name="email" type="email" autoComplete="username" required autoFocus />
      <PasswordInput autoComplete="current-password" />
      {problem && <Notice tone="danger">{problem}</Notice>}
      <Button type="submit" variant="primary" busy={isBusy} disabled={!isHydrated} className="mt-2">
        Sign in
      </Button>
      <details className="text-[13px] text-muted">
        <summary className="w-fit cursor-pointer py-1 hover:text-ink">
          Forgot your password?
        </summary>
        <p className="mt-1 leading-5">
          The studio sends no mail. Whoever runs it can give you a new password with{' '}
          <code className="text-xs whitespace-nowrap">flow-studio reset-password</code>.
        </p>
      </details>
    </Form>
  );
}
