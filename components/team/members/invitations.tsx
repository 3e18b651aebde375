import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy-block';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice, toastError } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/client/call';
import { problemWith } from '@/lib/client/failures';
import { formatDayAndTime } from '@/lib/client/format';
import { ROLE_WORDS } from '@/lib/client/role-words';
import { useAction } from '@/lib/client/use-action';
import type { Role } from '@/lib/platform/fields.contract';
import { RoleMenu } from './role-menu';

type Invitation = OutputOf<'list_members'>['invitations'][number];

export function Invitations({ invitations }: { invitations: Invitation[] }): ReactNode {
  const [made, setMade] = useState<NewInvitation>();
  return (
    <>
      {made ? (
        <div className="flex flex-col gap-3">
          <Notice tone="warning">
            Copy this link now and send it to {made.email} alone: whoever has it can join. It is
            shown only this once, and expires on {formatDayAndTime(made.expiresAt)}.
          </Notice>
          <CopyBlock what="the link" text={made.inviteUrl} autoFocus />
          <Button className="self-end" onClick={() => setMade(undefined)}>
            Done
          </Button>
        </div>
      ) : (
        <InviteForm onInvited={setMade} />
      )}
      {invitations.length > 0 && (
        <ul aria-label="Open invitations" className="divide-y card">
          {invitations.map((invitation) => (
            <InvitationRow
              key={invitation.invitationId}
              invitation={invitation}
              onWithdrawn={() =>
                invitation.invitationId === made?.invitationId && setMade(undefined)
              }
            />
          ))}
        </ul>
      )}
    </>
  );
}

function InvitationRow({
  invitation: { invitationId, email, role, expiresAt },
  onWithdrawn,
}: {
  invitation: Invitation;
  onWithdrawn: () => void;
}): ReactNode {
  const revoke = useAction('revoke_invitation', 'list_members');

  function finish(): void {
    toast.success(`The link for ${email} no longer works`);
    onWithdrawn();
  }

  return (
    <li className="flex items-center gap-4 p-4">
      <div className="min-w-0 flex-1">
        <p className="font-medium">{email}</p>
        <p className="mt-0.5 text-[13px] text-muted">
          Invited as {ROLE_WORDS[role].noun} · expires {formatDayAndTime(expiresAt)}
        </p>
      </div>
      <Button
        size="small"
        aria-label={`Withdraw the invitation for ${email}`}
        busy={revoke.isPending || revoke.isSuccess}
        onClick={() => void revoke.mutateAsync({ invitationId }).then(finish, toastError)}
      >
        Withdraw
      </Button>
    </li>
  );
}

export type NewInvitation = OutputOf<'invite_member'> & { email: string };

function InviteForm({ onInvited }: { onInvited: (invitation: NewInvitation) => void }): ReactNode {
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
