import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { call, type OutputOf } from '@/lib/client/call';
import { countOf, isolate } from '@/lib/client/format';
import { refresh } from '@/lib/client/query-client';
import { ROLE_WORDS } from '@/lib/client/role-words';
import { useSession } from '@/lib/client/session';
import type { Role } from '@/lib/platform/fields.contract';

export type Member = OutputOf<'list_members'>['members'][number];

export interface MemberChange {
  member: Member;
  to: Role | 'administrator' | 'ordinary' | 'removed';
}

interface Plan {
  title: string;
  consequence: string;
  action: string;
  /** Resolves to the message to show. */
  run: () => Promise<string>;
}

function planOf({ member: { userId, role, ...member }, to }: MemberChange): Plan {
  const name = isolate(member.name);
  if (to === 'removed') {
    return {
      title: `Remove ${name}?`,
      consequence:
        'They lose this workspace at once. Their agents’ keys, and the invitations and review links that they made, stop working. Their queued pictures are cancelled, and those credits returned. What they made stays.',
      action: 'Remove',
      async run() {
        const { cancelledJobs } = await call('remove_member', { userId });
        const jobs = cancelledJobs
          ? `, and ${countOf(cancelledJobs, 'waiting picture')} cancelled`
          : '';
        return `${name} was removed${jobs}`;
      },
    };
  }
  if (to === 'administrator' || to === 'ordinary') {
    const isAdministrator = to === 'administrator';
    const run = async (): Promise<string> => {
      await call('set_administrator', { userId, isAdministrator });
      return `${name} is ${isAdministrator ? 'now' : 'no longer'} an administrator`;
    };
    return isAdministrator
      ? {
          title: `Make ${name} an administrator?`,
          consequence:
            'They can then open every workspace, grant credits, change providers and prices, and make or unmake administrators, you included.',
          action: 'Make administrator',
          run,
        }
      : {
          title: `End the administrator rights of ${name}?`,
          consequence:
            'They keep only the workspaces and roles that they have as a member. Elsewhere their agents’ keys stop working and their queued pictures are cancelled. The invitations that they made stop working too.',
          action: 'End rights',
          run,
        };
  }
  const { noun, can } = ROLE_WORDS[to];
  return {
    title: `Make ${name} ${noun}?`,
    consequence: [
      `They become ${noun}, who ${can}.`,
      to === 'viewer' && 'Their queued pictures are cancelled, and their agents can only read.',
      role === 'owner' && 'The invitations that they made stop working.',
    ]
      .filter(Boolean)
      .join(' '),
    action: 'Change role',
    async run() {
      await call('set_member_role', { userId, role: to });
      return `${name} is now ${noun}`;
    },
  };
}

export function MemberChangeDialog({
  change,
  onClose,
}: {
  change: MemberChange;
  onClose: () => void;
}): ReactNode {
  const { viewer, client } = useSession();
  const { run, consequence, ...words } = planOf(change);
  const progress = useMutation({
    mutationFn: run,
    onSuccess(message) {
      toast.success(message);
      onClose();
    },
    onSettled: () => void refresh(client),
  });
  const isSelf = change.member.userId === viewer.userId;
  const who = isSelf ? 'you, and you cannot undo it yourself' : isolate(change.member.email);
  return (
    <ConfirmDialog
      {...words}
      consequence={`This is ${who}. ${consequence}`}
      variant={isSelf || change.to === 'removed' || change.to === 'ordinary' ? 'danger' : 'primary'}
      progress={progress}
      onConfirm={() => progress.mutate()}
      onClose={onClose}
    />
  );
}
