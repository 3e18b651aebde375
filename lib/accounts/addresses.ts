import type { Queries } from '@/lib/platform/database/connection';
import type { User } from '@/prisma/client/client';

export function normaliseEmail(email: string): string {
  return email.trim().toLowerCase();
}

/** For someone who gave no name. */
export function nameFromAddress(email: string): string {
  return email.slice(0, email.indexOf('@'));
}

/** Take this lock before giving an e-mail address to an account or an identity. */
export async function lockAddress(tx: Queries, email: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('address'), hashtext(${email}))`;
}

/**
 * The account that holds an address. The studio sends no mail, so an owner can join under anyone's
 * address. Unless an OIDC provider verified it, an account therefore holds its address only while
 * it is in a workspace.
 */
export function findHolder(db: Queries, email: string): Promise<User | null> {
  return db.user.findFirst({
    where: { email, OR: [{ memberships: { some: {} } }, { oidcSubject: { not: null } }] },
  });
}

/** The former account stays for its history, under a label that is no address. */
export async function vacateAddress(tx: Queries, email: string): Promise<void> {
  await tx.user.updateMany({
    where: { email },
    data: { email: `${email} (until ${new Date().toISOString()})`, passwordHash: null },
  });
}
