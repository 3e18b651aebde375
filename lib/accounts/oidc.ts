import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { readOidc } from '@/lib/platform/settings';
import type { User } from '@/prisma/client/client';
import { lockAddress, nameFromAddress } from './addresses';
import { liveInvitations, redeemInvitation } from './invitations';
import { verifiedPerson } from './oidc-claims';
import { startSession } from './sessions';

export type OidcRefusal = 'unverified' | 'uninvited' | 'other_identity' | 'suspended';

type OidcResult = { sessionId: string } | { refusal: OidcRefusal };

export interface OidcProvider {
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** The claims are the id token's, and not the user info. Entra ID names the tenant only there. */
  readsIdToken: boolean;
  /** Takes the claims of someone whom the provider has just identified. */
  signIn(claims: unknown): Promise<OidcResult>;
}

interface Identity {
  oidcSubject: string;
  email: string;
  name: string;
}

/** Null unless the settings name a provider. */
export function oidcProvider({ db, settings }: Platform): OidcProvider | null {
  const oidc = readOidc(settings);
  if (!oidc) return null;
  return {
    name: oidc.OIDC_NAME,
    issuer: oidc.OIDC_ISSUER,
    clientId: oidc.OIDC_CLIENT_ID,
    clientSecret: oidc.OIDC_CLIENT_SECRET,
    readsIdToken: oidc.OIDC_ENTRA_TENANT !== undefined,
    async signIn(claims) {
      const person = verifiedPerson(claims, oidc.OIDC_ENTRA_TENANT);
      if (!person) return { refusal: 'unverified' };
      const { sub, email, name = nameFromAddress(email) } = person;
      const identity = { oidcSubject: `${oidc.OIDC_ISSUER} ${sub}`, email, name };
      return db.$transaction((tx) => admit(tx, identity));
    },
  };
}

async function admit(tx: Queries, identity: Identity): Promise<OidcResult> {
  const { email, oidcSubject } = identity;
  // Without the lock, two first sign-ins at once could each tie the address to their own subject.
  await lockAddress(tx, email);
  const invitations = await liveInvitations(tx, { email });
  const isMember = (await tx.membership.count({ where: { user: { email } } })) > 0;
  if (!isMember && invitations.length === 0) return { refusal: 'uninvited' };

  const known = await tx.user.findMany({ where: { OR: [{ email }, { oidcSubject }] } });
  const isOther = (user: User): boolean =>
    user.email !== email || (user.oidcSubject ?? oidcSubject) !== oidcSubject;
  if (known.some(isOther)) return { refusal: 'other_identity' };

  const user = known[0] ?? (await tx.user.create({ data: { id: newId('usr'), ...identity } }));
  if (user.suspended) return { refusal: 'suspended' };
  if (!user.oidcSubject) await claimAccount(tx, user, oidcSubject);
  for (const invitation of invitations) await redeemInvitation(tx, invitation, user.id);
  const sessionId = await startSession(tx, user.id, invitations.at(-1)?.workspaceId);
  return sessionId ? { sessionId } : { refusal: 'uninvited' };
}

/**
 * An owner could have accepted an invitation for this address with a password of their own, so the
 * password goes. An administrator keeps theirs, to get in while the provider is down.
 */
async function claimAccount(tx: Queries, user: User, oidcSubject: string): Promise<void> {
  const passwordHash = user.isAdministrator ? undefined : null;
  await tx.user.update({ where: { id: user.id }, data: { oidcSubject, passwordHash } });
  if (!user.isAdministrator) await tx.session.deleteMany({ where: { userId: user.id } });
}
