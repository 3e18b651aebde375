import type { Database } from '@/lib/platform/database/connection';
import { newId, sha256 } from '@/lib/platform/ids';
import { MAX_PASSWORD_LENGTH } from '@/lib/platform/limits';
import { verifyPassword } from './passwords';
import { SESSION_SECONDS } from './sessions';

export type SignInResult =
  | { outcome: 'signed_in'; sessionId: string; email: string; name: string }
  | { outcome: 'refused' }
  | { outcome: 'throttled' };

/** Room for slips of the finger. After that each attempt doubles the pause, up to a quarter hour. */
const FREE_ATTEMPTS = 5;
const FIRST_PAUSE_SECONDS = 30;
const LONGEST_PAUSE_SECONDS = 900;
const FORGET_AFTER_MS = 24 * 3_600_000;

export function normaliseEmail(email: string): string {
  return email.trim().toLowerCase();
}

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

export async function signIn(
  db: Database,
  givenEmail: string,
  password: string,
): Promise<SignInResult> {
  const email = normaliseEmail(givenEmail);
  if (email.includes('\0') || password.length > MAX_PASSWORD_LENGTH) return { outcome: 'refused' };
  const emailHash = sha256(email);
  if (!(await takeAttempt(db, emailHash))) return { outcome: 'throttled' };

  const user = await db.user.findUnique({
    where: { email },
    include: { memberships: { orderBy: { createdAt: 'asc' }, take: 1 } },
  });
  const verified = await verifyPassword(password, user?.passwordHash);
  const workspaceId = user?.memberships[0]?.workspaceId;
  if (!verified || !user || !workspaceId) return { outcome: 'refused' };

  await db.signInThrottle.deleteMany({ where: { emailHash } });
  await db.session.deleteMany({ where: { userId: user.id, expiresAt: { lt: new Date() } } });
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  const session = await db.session.create({
    data: { id: newId('ses'), userId: user.id, workspaceId, expiresAt },
  });
  return { outcome: 'signed_in', sessionId: session.id, email, name: user.name };
}
