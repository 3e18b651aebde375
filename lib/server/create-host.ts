import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { requireToken } from '@/lib/accounts/authenticate';
import { invitationOffer } from '@/lib/accounts/invitations';
import { linkedWorkspace } from '@/lib/accounts/linked-workspace';
import { oidcProvider } from '@/lib/accounts/oidc';
import { findViewer, sessionCookie, signOut } from '@/lib/accounts/sessions';
import { signIn } from '@/lib/accounts/sign-in';
import { mcpDoor } from '@/lib/mcp/serve-mcp';
import { challenging } from '@/lib/oauth/protected-resource';
import { oauthDoor } from '@/lib/oauth/serve-oauth';
import type { Studio } from '@/lib/operations/studio';
import { restoreState } from '@/lib/operator/confirmation/restore-link';
import { setUpState } from '@/lib/operator/set-up';
import { answering, jsonResponse } from '@/lib/platform/http';
import { PACKAGE_ROOT } from '@/lib/platform/package-root';
import { defaultChoices } from '@/lib/providers/catalog/default-model';
import { openApiDocument } from '@/lib/rest/openapi';
import { serveAudio } from '@/lib/rest/serve-audio';
import { serveEvents } from '@/lib/rest/serve-events';
import { serveExport } from '@/lib/rest/serve-export';
import { serveHealth } from '@/lib/rest/serve-health';
import { serveImage } from '@/lib/rest/serve-image';
import { serveInvitation } from '@/lib/rest/serve-invitation';
import { serveMetrics } from '@/lib/rest/serve-metrics';
import { serveOperation } from '@/lib/rest/serve-operation';
import { serveRestored } from '@/lib/rest/serve-restored';
import { serveReview } from '@/lib/rest/serve-review';
import { serveSetUp } from '@/lib/rest/serve-set-up';
import { serveUpload } from '@/lib/rest/serve-upload';
import { openReview } from '@/lib/reviews/open-review';
import { serveCommand } from './data-commands';
import type { Host } from './host';

/** The public name and this machine's own addresses: none of them can be a stranger's domain. */
function ownHostNames(url: string): string[] {
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const addresses = interfaces.map(({ family, address }) =>
    family === 'IPv6' ? `[${address}]` : address,
  );
  return [new URL(url).hostname, 'localhost', '127.0.0.1', '[::1]', ...addresses];
}

/** `commandToken` lets a command on this machine act through the studio; see command-access.ts. */
export function createHost(studio: Studio, commandToken: string): Host {
  const { db, url, secret } = studio;
  let openApi: object | undefined;
  const oauth = oauthDoor(studio);
  return {
    url,
    bridgeCommand: [process.execPath, join(PACKAGE_ROOT, 'bin', 'flow-studio.js'), 'mcp'],
    doors: {
      mcp: challenging(url, answering(mcpDoor(studio, ownHostNames(url)))),
      consent: answering(oauth.serveAnswer),
      rest: answering((request) => serveOperation(studio, request)),
      upload: answering((request) => serveUpload(studio, request)),
      openApi: answering(async () => jsonResponse((openApi ??= openApiDocument(url)))),
      image: answering((request) => serveImage(studio, request)),
      audio: answering((request) => serveAudio(studio, request)),
      download: answering((request) => serveExport(studio, request)),
      review: answering((request) => serveReview(studio, request)),
      events: answering((request) => serveEvents(studio, request)),
      setUp: answering((request) => serveSetUp(studio, request)),
      confirmRestore: answering((request) => serveRestored(studio, request)),
      acceptInvitation: answering((request) => serveInvitation(studio, request)),
      command: answering(async (request) => {
        requireToken(request.headers, commandToken);
        return serveCommand(studio, request);
      }),
      metrics: answering((request) => serveMetrics(studio, request)),
      health: answering(() => serveHealth(studio)),
    },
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
