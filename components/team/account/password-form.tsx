import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { formProblem, problemWith } from '@/lib/client/failures';
import { useAction } from '@/lib/client/use-action';
import { useHydrated } from '@/lib/client/use-hydrated';
import { MIN_PASSWORD_LENGTH } from '@/lib/rules/limits';
import { PasswordInput } from './password-input';

export function PasswordForm({ email }: { email: string }): ReactNode {
  const isHydrated = useHydrated();
  const change = useAction('change_password');
  /** Keys the form, so that each change empties it. */
  const [changes, setChanges] = useState(0);

  function finish(): void {
    toast.success('Password changed');
    setChanges(changes + 1);
  }

  return (
    <div className="max-w-sm">
      <Form
        key={changes}
        onSubmit={(text) =>
          change.mutate(
            { currentPassword: text('currentPassword'), newPassword: text('newPassword') },
            { onSuccess: finish },
          )
        }
      >
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <PasswordInput
          label="Current password"
          name="currentPassword"
          autoComplete="current-password"
          error={problemWith(change.error, 'currentPassword')}
        />
        <PasswordInput
          label="New password"
          name="newPassword"
          autoComplete="new-password"
          minLength={MIN_PASSWORD_LENGTH}
          hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
          error={problemWith(change.error, 'newPassword')}
        />
        <ErrorNotice error={formProblem(change.error)} />
        <Button
          type="submit"
          variant="primary"
          busy={change.isPending}
          disabled={!isHydrated}
          className="self-start"
        >
          Change password
        </Button>
      </Form>
    </div>
  );
}
