import type { Database, Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/platform/errors';
import { newPasswordSchema, type Role } from '@/lib/platform/fields.contract';
import { newId, sha256 } from '@/lib/platform/ids';
import type { Invitation } from '@/prisma/client/client';
import { hashPassword } from './passwords';
import { requirePassword } from './sign-in';

export interface InvitationOffer {
  email: string;
  role: Role;
  workspaceName: string;
  /** Joining then takes that account's password, and not a new one. */
  hasAccount: boolean;
  /** The account has no password, so it joins by signing in through OIDC. */
  needsProvider: boolean;
}

function findInvitation(
  db: Queries,
  token: string,
): Promise<(Invitation & { workspace: { name: string } }) | null> {
  return db.invitation.findFirst({
    where: { tokenHash: sha256(token), expiresAt: { gt: new Date() } },
    include: { workspace: { select: { name: true } } },
  });
}

export async function invitationOffer(db: Queries, token: string): Promise<InvitationOffer | null> {
  const invitation = await findInvitation(db, token);
  if (!invitation) return null;
  const { email, role, workspace } = invitation;
  const account = await db.user.findUnique({ where: { email } });
  return {
    email,
    role,
    workspaceName: workspace.name,
    hasAccount: account !== null,
    needsProvider: account?.passwordHash === null,
  };
}

function deadLink(): AppError {
  return new AppError('not_found', 'This invitation has expired, was withdrawn or has been used.', {
    next: 'Ask for a new one.',
  });
}

/** Uses the invitation up and makes the person a member. Of two who race for it, one wins. */
export async function redeemInvitation(
  tx: Queries,
  { id, workspaceId, role }: Invitation,
  userId: string,
): Promise<void> {
  if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw deadLink();
  await tx.membership.createMany({ data: { workspaceId, userId, role }, skipDuplicates: true });
}

/** The link proves that someone was invited, and never who they are: an existing account keeps its password. */
export async function acceptInvitation(
  db: Database,
  { token, name, password }: { token: string; name?: string; password: string },
): Promise<{ email: string; workspaceId: string }> {
  const invitation = await findInvitation(db, token);
  if (!invitation) throw deadLink();
  const { email, workspaceId } = invitation;
  const existing = await db.user.findUnique({ where: { email } });
  if (existing) {
    await requirePassword(db, email, password, 'password');
    await db.$transaction((tx) => redeemInvitation(tx, invitation, existing.id));
    return { email, workspaceId };
  }
  const problem = newPasswordSchema.safeParse(password).error?.issues[0];
  if (problem) throw invalidField('password', problem.message);
  const user = {
    id: newId('usr'),
    email,
    name: name ?? email.slice(0, email.indexOf('@')),
    passwordHash: await hashPassword(password),
  };
  await db.$transaction(async (tx) => {
    if ((await tx.user.createMany({ data: user, skipDuplicates: true })).count === 0)
      throw deadLink();
    await redeemInvitation(tx, invitation, user.id);
  });
  return { email, workspaceId };
}
