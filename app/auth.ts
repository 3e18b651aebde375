import NextAuth, { CredentialsSignin, type NextAuthConfig } from 'next-auth';
import Credentials from 'next-auth/providers/credentials';
import { cookies } from 'next/headers';
import { NextRequest } from 'next/server';
import type { OidcProvider } from '@/lib/accounts/oidc';
import { paths } from '@/lib/client/paths';
import { host } from './host';

/** The longest that browsers keep a cookie. */
const KNOWN_BROWSER_SECONDS = 400 * 24 * 3600;

class SignInRefused extends CredentialsSignin {
  constructor(override code: 'throttled' | 'suspended' | 'removed') {
    super();
  }
}

function configure({
  name,
  issuer,
  clientId,
  clientSecret,
  readsIdToken,
}: OidcProvider): NextAuthConfig['providers'][number] {
  return {
    id: 'oidc',
    type: 'oidc',
    name,
    issuer,
    clientId,
    clientSecret,
    checks: ['pkce', 'state', 'nonce'],
    // The id token is always checked, but many providers give the address only as user info.
    idToken: readsIdToken,
  };
}

const { handlers } = NextAuth(() => {
  const { secret, cookie, oidc, signIn, signOut } = host().auth;
  return {
    secret,
    // `serveAuth` has replaced the request's host with the public one.
    trustHost: true,
    useSecureCookies: cookie.secure,
    cookies: { sessionToken: { name: cookie.name } },
    session: { strategy: 'jwt', maxAge: cookie.maxAgeSeconds },
    pages: { signIn: '/sign-in', error: '/sign-in' },
    logger: {
      // A wrong password is no fault of the server.
      error: (error) => error instanceof CredentialsSignin || console.error(error),
    },
    providers: [
      Credentials({
        credentials: { email: {}, password: {} },
        async authorize({ email, password }, { headers }) {
          if (typeof email !== 'string' || typeof password !== 'string') return null;
          const result = await signIn(email, password, headers);
          if (result.outcome === 'refused') return null;
          if (result.outcome !== 'signed_in') throw new SignInRefused(result.outcome);
          (await cookies()).set({
            ...result.knownBrowser,
            path: '/api/auth',
            maxAge: KNOWN_BROWSER_SECONDS,
            httpOnly: true,
            sameSite: 'strict',
            secure: cookie.secure,
          });
          // The cookie names a session row, so that signing out ends it everywhere.
          return { id: result.sessionId, email: result.email, name: result.name };
        },
      }),
      ...(oidc ? [configure(oidc)] : []),
    ],
    callbacks: {
      async signIn({ user, account, profile }) {
        if (!oidc || account?.type !== 'oidc') return true;
        const result = await oidc.signIn(profile);
        if ('refusal' in result) return `${paths.signIn()}?error=${result.refusal}`;
        // This becomes the cookie's `sub`.
        user.id = result.sessionId;
        return true;
      },
    },
    events: {
      async signOut(message) {
        if ('token' in message && message.token?.sub) await signOut(message.token.sub);
      },
    },
  };
});

/** next-auth builds its callback and its redirects on the request's address, so it gets the public one. */
export function serveAuth(request: NextRequest): Promise<Response> {
  const { pathname, search } = request.nextUrl;
  const url = `${host().url}${pathname}${search}`;
  // A NextRequest would turn 127.0.0.1 into localhost, which has other cookies.
  const atPublicAddress = Object.defineProperty(new NextRequest(url, request), 'url', {
    value: url,
  });
  return request.method === 'POST' ? handlers.POST(atPublicAddress) : handlers.GET(atPublicAddress);
}
