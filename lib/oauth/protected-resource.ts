import { MCP_PATH } from '@/lib/accounts/access-tokens';
import { CONNECTION_SCOPES } from './consent.contract';

type Door = (request: Request) => Promise<Response>;

const METADATA_PATH = '/.well-known/oauth-protected-resource';
export const RESOURCE_METADATA_PATHS = [METADATA_PATH + MCP_PATH, METADATA_PATH];

/** People write this machine both ways, and a client insists on the address that it was given. */
const LOOPBACK_NAMES = ['127.0.0.1', 'localhost'];

function originsOf(url: string): URL[] {
  const own = new URL(url);
  if (!LOOPBACK_NAMES.includes(own.hostname)) return [own];
  return LOOPBACK_NAMES.map((hostname) => Object.assign(new URL(url), { hostname }));
}

function originAt(url: string, host: string | null | undefined): string {
  return (originsOf(url).find((origin) => origin.host === host) ?? new URL(url)).origin;
}

/** Whether a client's `resource` names this studio's MCP door, or the studio as a whole. */
export function isOwnResource(url: string, resource: string): boolean {
  const href = URL.parse(resource)?.href.replace(/\/$/, '');
  return originsOf(url).some(({ origin }) => href === origin + MCP_PATH || href === origin);
}

/** As RFC 9728 has it. `host` is the request's header. */
export function resourceMetadata(url: string, host: string | undefined): object {
  return {
    resource: originAt(url, host) + MCP_PATH,
    resource_name: 'Flow Studio',
    authorization_servers: [url],
    scopes_supported: CONNECTION_SCOPES,
    bearer_methods_supported: ['header'],
  };
}

/** Makes a door's 401 say where OAuth starts. */
export function withOAuthChallenge(url: string, door: Door): Door {
  return async (request) => {
    const response = await door(request);
    if (response.status !== 401) return response;
    const { headers } = request;
    // A proxy's own Basic sign-in is no token that could be invalid.
    const sentToken = /^Bearer\b/i.test(headers.get('authorization') ?? '');
    const challenge = [
      'Bearer realm="flow-studio"',
      ...(sentToken ? ['error="invalid_token"'] : []),
      `resource_metadata="${originAt(url, headers.get('host'))}${METADATA_PATH}${MCP_PATH}"`,
      `scope="${CONNECTION_SCOPES.join(' ')}"`,
    ];
    response.headers.set('www-authenticate', challenge.join(', '));
    return response;
  };
}
