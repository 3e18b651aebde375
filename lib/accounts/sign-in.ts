import type { Database, Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/platform/errors';
import { sha256 } from '@/lib/platform/ids';
import { MAX_PASSWORD_LENGTH } from '@/lib/platform/limits';
import type { User } from '@/prisma/client/client';
import { normaliseEmail } from './addresses';
import { verifyPassword } from './passwords';
import { startSession } from './sessions';

export type SignInResult =
  | { outcome: 'signed_in'; sessionId: string; email: string; name: string }
  | { outcome: 'refused' }
  | { outcome: 'throttled' };

/** Room for slips of the finger. After that each attempt doubles the pause, up to a quarter hour. */
const FREE_ATTEMPTS = 5;
const FIRST_PAUSE_SECONDS = 30;
const LONGEST_PAUSE_SECONDS = 900;
const FORGET_AFTER_MS = 24 * 3_600_000;

/** Counts the attempt before the password is checked, so that parallel guesses count too. */
async function takeAttempt(db: Database, emailHash: string): Promise<boolean> {
  await db.signInThrottle.deleteMany({
    where: { lastAttemptAt: { lt: new Date(Date.now() - FORGET_AFTER_MS) } },
  });
  const counted = await db.$executeRaw`
    INSERT INTO "SignInThrottle" AS t VALUES (${emailHash}, 1, clock_timestamp())
    ON CONFLICT ("emailHash") DO UPDATE SET attempts = t.attempts + 1, "lastAttemptAt" = clock_timestamp()
    WHERE t.attempts < ${FREE_ATTEMPTS}::int
       OR clock_timestamp() > t."lastAttemptAt" + interval '1 second' * least(
            ${FIRST_PAUSE_SECONDS}::int * 2 ^ least(t.attempts - ${FREE_ATTEMPTS}::int, 20),
            ${LONGEST_PAUSE_SECONDS}::int)`;
  return counted === 1;
}

/** Every guess at a password goes through here, wherever it is asked for. */
async function checkPassword(
  db: Database,
  givenEmail: string,
  password: string,
): Promise<User | 'refused' | 'throttled'> {
  const email = normaliseEmail(givenEmail);
  if (email.includes('\0') || password.length > MAX_PASSWORD_LENGTH) return 'refused';
  if (!(await takeAttempt(db, sha256(email)))) return 'throttled';
  const user = await db.user.findUnique({ where: { email } });
  if (!(await verifyPassword(password, user?.passwordHash ?? undefined)) || !user) return 'refused';
  await forgetAttempts(db, email);
  return user;
}

export async function forgetAttempts(db: Queries, email: string): Promise<void> {
  await db.signInThrottle.deleteMany({ where: { emailHash: sha256(email) } });
}

export function wrongPassword(field: string): AppError {
  return invalidField(field, 'is not the password of this account');
}

/** For a form that asks for the current password, in the field of that name. */
export async function requirePassword(
  db: Database,
  email: string,
  password: string,
  field: string,
): Promise<User> {
  const result = await checkPassword(db, email, password);
  if (result === 'throttled')
    throw new AppError('rate_limited', 'There were too many wrong passwords. Wait a few minutes.');
  if (result === 'refused') throw wrongPassword(field);
  return result;
}

/** Checking a password is slow, and it may be replaced meanwhile. This locks it, or says that it was. */
export async function lockPassword(tx: Queries, { id, passwordHash }: User): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "User" WHERE id = ${id} AND "passwordHash" = ${passwordHash} FOR NO KEY UPDATE`;
  return found.length > 0;
}

export async function signIn(db: Database, email: string, password: string): Promise<SignInResult> {
  const user = await checkPassword(db, email, password);
  if (typeof user === 'string') return { outcome: user };
  const sessionId = await db.$transaction(
    async (tx) => (await lockPassword(tx, user)) && startSession(tx, user.id),
  );
  return sessionId
    ? { outcome: 'signed_in', sessionId, email: user.email, name: user.name }
    : { outcome: 'refused' };
}
