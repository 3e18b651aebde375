import type { Database, Queries } from '@/lib/platform/database/connection';
import { newPasswordSchema, type Role } from '@/lib/platform/fields.contract';
import { newId, sha256 } from '@/lib/platform/ids';
import { AppError, invalidField } from '@/lib/rules/errors';
import type { Invitation } from '@/prisma/client/client';
import { findHolder, lockAddress, nameFromAddress, vacateAddress } from './addresses';
import { readRole } from './authorize';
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

type LiveInvitation = Invitation & { workspace: { name: string } };

/**
 * Checks each inviter's role again: an invitation made just as they lost it escaped being
 * withdrawn.
 */
export async function liveInvitations(
  db: Queries,
  where: { tokenHash: string } | { email: string },
): Promise<LiveInvitation[]> {
  const unexpired = await db.invitation.findMany({
    where: { ...where, expiresAt: { gt: new Date() } },
    include: { workspace: { select: { name: true } } },
    orderBy: { expiresAt: 'asc' },
  });
  const live = [];
  for (const invitation of unexpired) {
    const maker = await readRole(db, invitation.invitedById, invitation.workspaceId);
    if (maker?.role === 'owner') live.push(invitation);
  }
  return live;
}

export async function invitationOffer(db: Queries, token: string): Promise<InvitationOffer | null> {
  const [invitation] = await liveInvitations(db, { tokenHash: sha256(token) });
  if (!invitation) return null;
  const { email, role, workspace } = invitation;
  const account = await findHolder(db, email);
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
  const [invitation] = await liveInvitations(db, { tokenHash: sha256(token) });
  if (!invitation) throw deadLink();
  const { email, workspaceId } = invitation;
  const existing = await findHolder(db, email);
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
    name: name ?? nameFromAddress(email),
    passwordHash: await hashPassword(password),
  };
  await db.$transaction(async (tx) => {
    await lockAddress(tx, email);
    if (await findHolder(tx, email)) throw deadLink();
    await vacateAddress(tx, email);
    await tx.user.create({ data: user });
    await redeemInvitation(tx, invitation, user.id);
  });
  return { email, workspaceId };
}
