import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Contract } from '@/lib/platform/define-operation';
import { ROLES, SCOPES, type Role, type Scope } from '@/lib/platform/fields.contract';
import { AppError } from '@/lib/rules/errors';

/** A person's role in one workspace. */
export interface WorkspaceRole {
  role: Role;
  isAdministrator: boolean;
}

interface Person {
  isAdministrator: boolean;
  memberships: { workspaceId: string; role: Role }[];
}

export function roleIn(
  { isAdministrator, memberships }: Person,
  workspaceId: string,
): WorkspaceRole | null {
  const role = isAdministrator
    ? 'owner'
    : memberships.find((one) => one.workspaceId === workspaceId)?.role;
  return role ? { role, isAdministrator } : null;
}

export async function readRole(
  db: Queries,
  userId: string,
  workspaceId: string,
): Promise<WorkspaceRole | null> {
  const person = await db.user.findUnique({
    where: { id: userId, suspended: false },
    select: { isAdministrator: true, memberships: true },
  });
  return person && roleIn(person, workspaceId);
}

export function scopesOf({ role, isAdministrator }: WorkspaceRole): readonly Scope[] {
  if (isAdministrator) return SCOPES;
  return role === 'viewer' ? ['read'] : ['read', 'write', 'generate'];
}

export function isAdministrator({ scopes }: Caller): boolean {
  return scopes.includes('admin');
}

export function requireScope(caller: Caller, scope: Scope): void {
  if (caller.scopes.includes(scope)) return;
  const who = caller.keyId
    ? 'this key does'
    : `you, as ${caller.role === 'viewer' ? 'a' : 'an'} ${caller.role}, do`;
  throw new AppError('forbidden', `This needs the ${scope} scope, which ${who} not have.`, {
    scope,
  });
}

export function authorize(caller: Caller, { scope, orRole, personOnly }: Contract): void {
  if (caller.keyId && personOnly) {
    throw new AppError('forbidden', 'Only a signed-in person can do this.', {
      next: 'Ask your user to do it in the studio.',
    });
  }
  if (!caller.keyId && orRole && ROLES.indexOf(caller.role) >= ROLES.indexOf(orRole)) return;
  requireScope(caller, scope);
}

/**
 * Checks access again once a purchase has the wallet's lock, under which access is also revoked.
 */
export async function requireStillAllowed(
  tx: Queries,
  { workspaceId, userId, keyId }: Caller,
): Promise<void> {
  const allowed = await tx.user.count({
    where: {
      id: userId,
      OR: [
        { isAdministrator: true },
        { memberships: { some: { workspaceId, role: { not: 'viewer' } } } },
      ],
      ...(keyId && { apiKeys: { some: { id: keyId, revokedAt: null } } }),
    },
  });
  if (!allowed) throw new AppError('unauthenticated', 'Your access has just been taken away.');
}
