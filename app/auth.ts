import NextAuth, { CredentialsSignin } from 'next-auth';
import Credentials from 'next-auth/providers/credentials';
import { host } from './host';

class Throttled extends CredentialsSignin {
  override code = 'throttled';
}

export const { handlers } = NextAuth(() => {
  const { secret, cookie, signIn, signOut } = host().auth;
  return {
    secret,
    // Nothing here mails or redirects to an address taken from the Host header.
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
        async authorize({ email, password }) {
          if (typeof email !== 'string' || typeof password !== 'string') return null;
          const result = await signIn(email, password);
          if (result.outcome === 'throttled') throw new Throttled();
          if (result.outcome === 'refused') return null;
          // The cookie names a session row, so that signing out ends it everywhere.
          return { id: result.sessionId, email: result.email, name: result.name };
        },
      }),
    ],
    events: {
      async signOut(message) {
        if ('token' in message && message.token?.sub) await signOut(message.token.sub);
      },
    },
  };
});
