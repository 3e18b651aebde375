import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/client/call';
import { problemWith } from '@/lib/client/failures';
import { useAction } from '@/lib/client/use-action';
import type { Role } from '@/lib/platform/fields.contract';
import { RoleMenu } from './role-menu';

export type NewInvitation = OutputOf<'invite_member'> & { email: string };

export function InviteForm({
  onInvited,
}: {
  onInvited: (invitation: NewInvitation) => void;
}): ReactNode {
  const invite = useAction('invite_member', 'list_members');
  const [role, setRole] = useState<Role>('editor');
  const emailProblem = problemWith(invite.error, 'email');

  function submit(email: string): void {
    invite.mutate({ email, role }, { onSuccess: (made) => onInvited({ ...made, email }) });
  }

  return (
    <Form onSubmit={(text) => submit(text('email'))}>
      <div className="grid grid-cols-1 items-start gap-2 sm:grid-cols-[minmax(0,1fr)_auto]">
        <Input label="E-mail" name="email" type="email" required error={emailProblem} />
        <div className="flex gap-2 sm:mt-6.5">
          <RoleMenu label="Role" role={role} onChange={setRole} />
          <Button type="submit" variant="primary" busy={invite.isPending} className="grow">
            Make a link
          </Button>
        </div>
      </div>
      {!emailProblem && <ErrorNotice error={invite.error} />}
    </Form>
  );
}
