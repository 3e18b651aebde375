import { join } from 'node:path';
import { invitationOffer } from '@/lib/accounts/invitations';
import { linkedWorkspace } from '@/lib/accounts/linked-workspace';
import { oidcProvider } from '@/lib/accounts/oidc';
import { findViewer, sessionCookie, signOut } from '@/lib/accounts/sessions';
import { signIn } from '@/lib/accounts/sign-in';
import { oauthDoor } from '@/lib/oauth/serve-oauth';
import type { Studio } from '@/lib/operations/studio';
import { restoreState } from '@/lib/operator/confirmation/restore-link';
import { setUpState } from '@/lib/operator/set-up';
import { PACKAGE_ROOT } from '@/lib/platform/package-root';
import { defaultChoices } from '@/lib/providers/catalog/default-model';
import { openReview } from '@/lib/reviews/open-review';
import type { Host } from './host';
import { apiRouter } from './routes';

export function createHost(studio: Studio, commandToken: string): Host {
  const { db, url, secret } = studio;
  const oauth = oauthDoor(studio);
  return {
    url,
    bridgeCommand: [process.execPath, join(PACKAGE_ROOT, 'bin', 'flow-studio.js'), 'mcp'],
    serveApi: apiRouter(studio, { commandToken, serveConsent: oauth.serveAnswer }),
    withOAuth: oauth.inFrontOf,
    auth: {
      secret,
      cookie: sessionCookie(url),
      signIn: (email, password, headers) => signIn(studio, email, password, headers),
      oidc: oidcProvider(studio),
      signOut: (sessionId) => signOut(db, sessionId),
      viewer: (headers) => findViewer(studio, headers),
      linkedWorkspace: (userId, target) => linkedWorkspace(db, userId, target),
      setUpState: (token) => setUpState(db, token),
      defaultChoices: () => defaultChoices(studio),
      restoreState: (token, isAdministrator) => restoreState(db, token, isAdministrator),
      invitation: (token) => invitationOffer(db, token),
      connectionRequest: oauth.readRequest,
      review: (token) => openReview(db, token),
    },
  };
}
