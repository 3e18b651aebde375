import type { Database, Queries } from '@/lib/platform/database/connection';
import { sha256 } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_PASSWORD_LENGTH } from '@/lib/rules/limits';
import type { User } from '@/prisma/client/client';
import { normaliseEmail } from './addresses';
import { verifyPassword } from './passwords';
import { startSession } from './sessions';
import {
  attemptOriginOf,
  knownBrowserCookie,
  takeAttempt,
  type AttemptOrigin,
} from './sign-in-throttle';

export type SignInResult =
  | {
      outcome: 'signed_in';
      sessionId: string;
      email: string;
      name: string;
      /** A cookie for the browser to keep, also after it signs out. */
      knownBrowser: { name: string; value: string };
    }
  | { outcome: 'refused' }
  | { outcome: 'suspended' }
  /** The password is right, and the person is in no workspace. */
  | { outcome: 'removed' }
  | { outcome: 'throttled' };

/** Every guess at a password goes through here, wherever it is asked for. */
async function checkPassword(
  db: Database,
  givenEmail: string,
  password: string,
  origin: AttemptOrigin = {},
): Promise<User | 'refused' | 'throttled'> {
  const email = normaliseEmail(givenEmail);
  if (email.includes('\0') || password.length > MAX_PASSWORD_LENGTH) return 'refused';
  const emailHash = sha256(email);
  // Before the password is checked, so that parallel guesses count too.
  const source = await takeAttempt(db, emailHash, origin);
  if (source === null) return 'throttled';
  const user = await db.user.findUnique({ where: { email } });
  if (!(await verifyPassword(password, user?.passwordHash ?? undefined)) || !user) return 'refused';
  // Only this source's counter is reset, so the owner's sign-in gives nobody else new guesses.
  await db.signInThrottle.deleteMany({ where: { emailHash, source } });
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

/**
 * Checking a password is slow, and it may be replaced meanwhile. Locks the row, or returns false if
 * so.
 */
export async function lockPassword(tx: Queries, { id, passwordHash }: User): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "User" WHERE id = ${id} AND "passwordHash" = ${passwordHash} FOR NO KEY UPDATE`;
  return found.length > 0;
}

export async function signIn(
  { db, secret }: Platform,
  email: string,
  password: string,
  headers = new Headers(),
): Promise<SignInResult> {
  const origin = attemptOriginOf(secret, normaliseEmail(email), headers);
  const user = await checkPassword(db, email, password, origin);
  if (typeof user === 'string') return { outcome: user };
  if (user.suspended) return { outcome: 'suspended' };
  const sessionId = await db.$transaction(
    async (tx) => (await lockPassword(tx, user)) && startSession(tx, user.id),
  );
  if (sessionId === false) return { outcome: 'refused' };
  if (sessionId === null) return { outcome: 'removed' };
  const knownBrowser = knownBrowserCookie(secret, user.email);
  return { outcome: 'signed_in', sessionId, email: user.email, name: user.name, knownBrowser };
}
