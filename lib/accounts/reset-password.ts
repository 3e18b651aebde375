import type { Database, Queries } from '@/lib/platform/database/connection';
import { newSecret } from '@/lib/platform/ids';
import { AppError } from '@/lib/rules/errors';
import type { User } from '@/prisma/client/client';
import { normaliseEmail } from './addresses';
import { hashPassword } from './passwords';
import { forgetAttempts } from './sign-in';

const NEW_PASSWORD_LENGTH = 20;

/** Whoever knew the old password may hold a session, so all but `keptSessionId` end. */
export async function replacePassword(
  tx: Queries,
  user: { id: string; email: string },
  passwordHash: string,
  keptSessionId?: string,
): Promise<void> {
  await tx.user.update({ where: { id: user.id }, data: { passwordHash } });
  await tx.session.deleteMany({ where: { userId: user.id, id: { not: keptSessionId } } });
  await forgetAttempts(tx, user.email);
}

export async function requirePerson(db: Queries, email: string): Promise<User> {
  const user = await db.user.findUnique({ where: { email: normaliseEmail(email) } });
  if (user) return user;
  throw new AppError('not_found', `Nobody has the address ${email}: check its spelling.`);
}

interface Reset {
  password: string;
  /** For someone whom a restore had suspended. */
  access?: 'reinstated' | 'suspended';
}

/** Also reinstates an administrator whom a restore suspended, who can then confirm the others. */
export async function resetPassword(db: Database, email: string): Promise<Reset> {
  const user = await requirePerson(db, email);
  const password = newSecret().slice(0, NEW_PASSWORD_LENGTH);
  const passwordHash = await hashPassword(password);
  await db.$transaction(async (tx) => {
    await replacePassword(tx, user, passwordHash);
    await tx.user.updateMany({
      where: { id: user.id, isAdministrator: true },
      data: { suspended: false },
    });
  });
  if (!user.suspended) return { password };
  return { password, access: user.isAdministrator ? 'reinstated' : 'suspended' };
}
