import type { Database } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { newSecret } from '@/lib/platform/ids';
import { hashPassword } from './passwords';
import { forgetAttempts, normaliseEmail } from './sign-in';

const NEW_PASSWORD_LENGTH = 20;

/** Whoever knew the old password may hold a session, so all but `keptSessionId` end. */
export async function replacePassword(
  db: Database,
  user: { id: string; email: string },
  password: string,
  keptSessionId?: string,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  await db.$transaction(async (tx) => {
    await tx.user.update({ where: { id: user.id }, data: { passwordHash } });
    await tx.session.deleteMany({ where: { userId: user.id, id: { not: keptSessionId } } });
    await forgetAttempts(tx, user.email);
  });
}

export async function resetPassword(db: Database, email: string): Promise<{ password: string }> {
  const user = await db.user.findUnique({ where: { email: normaliseEmail(email) } });
  if (!user)
    throw new AppError('not_found', `Nobody has the address ${email}: check its spelling.`);
  const password = newSecret().slice(0, NEW_PASSWORD_LENGTH);
  await replacePassword(db, user, password);
  return { password };
}
