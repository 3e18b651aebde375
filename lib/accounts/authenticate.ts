import type { Caller } from '@/lib/platform/caller';
import { sha256 } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import { findTokenCaller } from './access-tokens';
import { findKeyCaller } from './api-keys';
import { scopesOf } from './authorize';
import { findViewer, type Viewer } from './sessions';

function bearerOf(headers: Headers): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
}

/** Hashes are compared, so that timing tells nothing about the token. */
export function hasToken(headers: Headers, token: string): boolean {
  return sha256(bearerOf(headers) ?? '') === sha256(token);
}

export function requireToken(headers: Headers, token: string): void {
  if (hasToken(headers, token)) return;
  throw new AppError(
    'unauthenticated',
    "This route is for the flow-studio command, which has the data folder's token.",
  );
}

/** By an API key or an OAuth access token. */
export async function authenticateBearer(platform: Platform, headers: Headers): Promise<Caller> {
  const bearer = bearerOf(headers);
  const next =
    "Connect with OAuth, or send a key from the studio's Agents page as `Authorization: Bearer fs_…`.";
  if (!bearer) throw new AppError('unauthenticated', 'No API key or token was sent.', { next });
  // A random token may start as a key does, so the prefix only chooses the words.
  const caller =
    (await findKeyCaller(platform.db, bearer)) ?? (await findTokenCaller(platform, bearer));
  if (caller) return caller;
  const message = bearer.startsWith('fs_')
    ? 'The API key is unknown or revoked.'
    : 'The access token is unknown, expired or revoked.';
  throw new AppError('unauthenticated', message, { next });
}

/** A Bearer key if one is sent, and else the browser's cookie. */
export async function authenticate(platform: Platform, request: Request): Promise<Caller> {
  // A proxy's own Basic sign-in may ride along with the cookie.
  if (/^Bearer\b/i.test(request.headers.get('authorization') ?? '')) {
    return authenticateBearer(platform, request.headers);
  }
  const viewer = await findViewer(platform, request.headers);
  if (!viewer) throw new AppError('unauthenticated', 'You are not signed in, and sent no API key.');
  if (request.method !== 'GET') requireOwnPage(platform, request.headers);
  requireCurrentPage(viewer, request.headers);
  const { workspaceId, userId, name, role, sessionId } = viewer;
  return {
    workspaceId,
    userId,
    keyId: null,
    name,
    role,
    scopes: scopesOf(viewer),
    flowId: null,
    sessionId,
  };
}

/** All tabs share the cookie, and one that still shows another person or workspace must not act. */
function requireCurrentPage({ userId, workspaceId }: Viewer, headers: Headers): void {
  const samePerson = (headers.get('x-user-id') ?? userId) === userId;
  if (samePerson && (headers.get('x-workspace-id') ?? workspaceId) === workspaceId) return;
  const change = samePerson
    ? 'You have switched to another workspace'
    : 'Someone else has signed in';
  throw new AppError('forbidden', `${change} since this page was opened.`, {
    currentWorkspaceId: workspaceId,
    samePerson,
    next: 'Reload the page.',
  });
}

/**
 * A browser attaches the cookie for any page on the same site, another port included. So the call
 * must come from our origin, and be JSON or bytes, which no foreign page can send without a preflight.
 */
function requireOwnPage({ url }: Platform, headers: Headers): void {
  const origin = headers.get('origin');
  const ownHosts = [new URL(url).host, headers.get('host')];
  const ownOrigin =
    origin === null || (URL.canParse(origin) && ownHosts.includes(new URL(origin).host));
  const ownSite = (headers.get('sec-fetch-site') ?? 'same-origin') === 'same-origin';
  const preflighted = /^application\/(json|octet-stream)\b/i.test(
    headers.get('content-type') ?? '',
  );
  if (ownOrigin && ownSite && preflighted) return;
  throw new AppError(
    'forbidden',
    "The session cookie works only for JSON calls and uploads from the studio's own pages.",
    {
      next: 'Use an API key. Behind a proxy, set FLOW_STUDIO_URL to the public address.',
    },
  );
}
