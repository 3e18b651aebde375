import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type Provider from 'oidc-provider';
import { MCP_PATH } from '@/lib/accounts/access-tokens';
import { authenticate } from '@/lib/accounts/authenticate';
import type { Viewer } from '@/lib/accounts/sessions';
import { invoke } from '@/lib/operations/invoke';
import type { Studio } from '@/lib/operations/studio';
import { errorResponse, jsonResponse, readJson } from '@/lib/platform/http';
import { logError } from '@/lib/platform/log';
import { answerConnection } from './answer-connection';
import { findPending, presentRequest } from './connection-request';
import type { ConnectionRequest } from './consent.contract';
import { RESOURCE_METADATA_PATHS, resourceMetadata } from './protected-resource';

const MAX_ANSWER_BYTES = 4096;

const SERVER_METADATA_PATH = '/.well-known/oauth-authorization-server';
/** Older clients put the door's path behind these, as if the door were the issuer. */
const SERVER_METADATA_PATHS = [SERVER_METADATA_PATH, '/.well-known/openid-configuration'].flatMap(
  (path) => [path, path + MCP_PATH],
);

/** These take no cookie, so a client in any web page may call them. */
const CROSS_ORIGIN_PATHS = [
  ...RESOURCE_METADATA_PATHS,
  ...SERVER_METADATA_PATHS,
  '/oauth/register',
  '/oauth/token',
  '/oauth/revoke',
];

const HEADERS = new Map([
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
  ['referrer-policy', 'no-referrer'],
  ['cache-control', 'no-store'],
]);

const CROSS_ORIGIN_HEADERS = new Map([
  ['access-control-allow-origin', '*'],
  ['access-control-allow-headers', 'authorization, content-type, mcp-protocol-version'],
]);

interface OAuthDoor {
  inFrontOf(app: RequestListener): RequestListener;
  readRequest(
    requestId: string,
    viewer: Viewer,
    headers: Headers,
  ): Promise<ConnectionRequest | null>;
  /** POST /connect/<requestId>/answer */
  serveAnswer(request: Request): Promise<Response>;
}

/** The authorization server. Its library is loaded by the first client that asks for it. */
export function oauthDoor(studio: Studio): OAuthDoor {
  let loading: Promise<Provider> | undefined;
  const provider = (): Promise<Provider> =>
    (loading ??= import('./provider').then(({ createProvider }) => createProvider(studio)));

  async function serve(
    path: string,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    response.setHeaders(HEADERS);
    if (CROSS_ORIGIN_PATHS.includes(path)) {
      response.setHeaders(CROSS_ORIGIN_HEADERS);
      if (request.method === 'OPTIONS') return void response.writeHead(204).end();
    }
    if (RESOURCE_METADATA_PATHS.includes(path)) {
      response.writeHead(200, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify(resourceMetadata(studio.url, request.headers.host)));
    }
    if (SERVER_METADATA_PATHS.includes(path)) request.url = SERVER_METADATA_PATH;
    await (await provider()).callback()(request, response);
  }

  return {
    inFrontOf: (app) => (request, response) => {
      const [path = ''] = (request.url ?? '').split('?', 1);
      if (!path.startsWith('/oauth/') && !CROSS_ORIGIN_PATHS.includes(path))
        return app(request, response);
      serve(path, request, response).catch((error: unknown) => {
        logError('An OAuth request ran into a fault', error);
        response.destroy();
      });
    },

    async readRequest(requestId, viewer, headers) {
      const pending = await findPending(await provider(), requestId, headers);
      return pending && presentRequest(studio.db, pending, viewer);
    },

    async serveAnswer(request) {
      const caller = await authenticate(studio, request);
      const requestId = new URL(request.url).pathname.split('/').at(-2) ?? '';
      const result = await invoke(studio, {
        operation: answerConnection(await provider(), requestId, request.headers),
        caller,
        door: caller.keyId ? 'rest' : 'browser',
        input: await readJson(request, MAX_ANSWER_BYTES),
        signal: request.signal,
      });
      return result.error ? errorResponse(result.error) : jsonResponse(result.output);
    },
  };
}
