import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';

/** A member whose role can be changed or ended. An administrator would still get into every workspace. */
export async function requireOrdinaryMember(
  db: Queries,
  member: { workspaceId: string; userId: string },
): Promise<void> {
  const membership = await db.membership.findUnique({
    where: { userId_workspaceId: member },
    include: { user: true },
  });
  if (!membership) throw new AppError('not_found', `The workspace has no member ${member.userId}.`);
  if (membership.user.isAdministrator) {
    throw new AppError(
      'forbidden',
      `${membership.user.name} is an administrator, and so an owner of every workspace.`,
      {
        next: 'Another administrator must take that away first. The last administrator always stays.',
      },
    );
  }
}
