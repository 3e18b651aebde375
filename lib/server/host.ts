import type { RequestListener } from 'node:http';
import type { InvitationOffer } from '@/lib/accounts/invitations';
import type { LinkTarget } from '@/lib/accounts/linked-workspace';
import type { OidcProvider } from '@/lib/accounts/oidc';
import type { Viewer } from '@/lib/accounts/sessions';
import type { SignInResult } from '@/lib/accounts/sign-in';
import type { ConnectionRequest } from '@/lib/oauth/consent.contract';
import type { RestoreState } from '@/lib/operator/confirmation/restore-link';
import type { SetUpState } from '@/lib/operator/set-up';
import type { DefaultChoice } from '@/lib/providers/catalog/default-model';
import type { ClientReview, EpisodeReview } from '@/lib/reviews/client-review.contract';

/** What the launcher hands to the Next.js app: the running studio, behind plain functions. */
export interface Host {
  /** The public address, without a trailing slash. */
  url: string;
  /** The program and arguments that start the stdio bridge on this machine. */
  bridgeCommand: string[];
  /** Answers the addresses in routes.ts. */
  serveApi(request: Request): Promise<Response>;
  /** Answers OAuth's own addresses, which need Node's request, and passes the rest to the app. */
  withOAuth(app: RequestListener): RequestListener;
  auth: {
    secret: string;
    cookie: { name: string; secure: boolean; maxAgeSeconds: number };
    signIn(email: string, password: string, headers?: Headers): Promise<SignInResult>;
    /** Null unless the settings name one. */
    oidc: OidcProvider | null;
    signOut(sessionId: string): Promise<void>;
    /** Who the session cookie in these request headers belongs to. */
    viewer(headers: Headers): Promise<Viewer | null>;
    /** The workspace that a link is for; null unless this person can open it. */
    linkedWorkspace(userId: string, target: LinkTarget): Promise<string | null>;
    setUpState(token: string): Promise<SetUpState>;
    /** What the set-up page asks about, if a key in the settings would make a paid model the default. */
    defaultChoices(): Promise<DefaultChoice[]>;
    /** What a restore has suspended, for whoever has the printed link or is an administrator. */
    restoreState(token: string, isAdministrator?: boolean): Promise<RestoreState>;
    /** What an invitation link offers; null if it is unknown, used or expired. */
    invitation(token: string): Promise<InvitationOffer | null>;
    /** What an OAuth client asks of this person; null if it has expired, or began in another browser. */
    connectionRequest(
      requestId: string,
      viewer: Viewer,
      headers: Headers,
    ): Promise<ConnectionRequest | null>;
    /** What a review link shows; null if it is unknown, revoked or expired. */
    review(token: string): Promise<ClientReview | EpisodeReview | null>;
  };
}

declare global {
  var flowStudioHost: Host | undefined;
}
