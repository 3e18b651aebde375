import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createHost } from '@/lib/server/create-host';

export const CALLBACK = 'https://claude.ai/api/mcp/auth_callback';
export const ALL_SCOPES = ['read', 'write', 'generate'];

/**
 * Serves a studio's OAuth routes on a loopback port, with a provider of their own as another
 * process would have. Callbacks are only read from the Location header, and never visited.
 */
export async function serveOAuth(app, url = app.url) {
  const host = createHost({ ...app.studio, url }, 'unused');
  const server = createServer(host.withOAuth((_request, reply) => reply.writeHead(404).end('app')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const send = (path, init = {}) =>
    fetch(`http://127.0.0.1:${server.address().port}${path}`, { ...init, redirect: 'manual' });
  const read = async (response) => ({
    status: response.status,
    ...JSON.parse((await response.text()) || '{}'),
  });
  const postForm = async (path, fields, headers = {}) => {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    return read(await send(path, { method: 'POST', headers, body: new URLSearchParams(given) }));
  };

  const register = async (metadata = {}) =>
    read(
      await send('/oauth/register', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({
          client_name: 'Claude',
          redirect_uris: [CALLBACK],
          token_endpoint_auth_method: 'none',
          ...metadata,
        }),
      }),
    );

  /** A client sends a browser to the studio. */
  async function authorize(client_id, parameters = {}) {
    const code_verifier = randomBytes(32).toString('base64url');
    const query = Object.entries({
      client_id,
      response_type: 'code',
      redirect_uri: CALLBACK,
      code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
      code_challenge_method: 'S256',
      resource: `${url}/api/mcp`,
      state: 'the state',
      ...parameters,
    }).filter(([, value]) => value !== undefined);
    const response = await send(`/oauth/authorize?${new URLSearchParams(query)}`);
    const cookie = response.headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
    const location = response.headers.get('location');
    const headersOf = (person) => ({
      ...person.headers,
      cookie: `${person.headers.cookie}; ${cookie}`,
    });

    const answer = async (person, allow, headers = {}) => {
      const init = { headers: { ...headersOf(person), ...headers }, method: 'POST' };
      const body = JSON.stringify({ allow });
      return (
        await host.serveApi(new Request(`${url}${location}/answer`, { ...init, body }))
      ).json();
    };
    /** Where the browser is sent in the end. */
    const resume = async (path) =>
      new URL((await send(path, { headers: { cookie } })).headers.get('location'));

    return {
      response,
      location,
      answer,
      resume,
      /** The error that the client's callback got. */
      error: URL.parse(location ?? '')?.searchParams.get('error'),
      async shownTo(person) {
        const headers = new Headers(headersOf(person));
        const viewer = await host.auth.viewer(headers);
        return host.auth.connectionRequest(location.split('/').at(-1), viewer, headers);
      },
      /** Returns the fields that exchange the code. */
      async allow(person, allowance) {
        const { continueAt, error } = await answer(person, { scopes: ALL_SCOPES, ...allowance });
        if (error) throw new Error(error.message);
        const code = (await resume(continueAt)).searchParams.get('code');
        const { redirect_uri, resource } = Object.fromEntries(query);
        const grant_type = 'authorization_code';
        return { grant_type, client_id, code, code_verifier, redirect_uri, resource };
      },
    };
  }

  const token = (fields, headers?) => postForm('/oauth/token', fields, headers);
  return {
    host,
    send,
    register,
    authorize,
    token,
    refresh: ({ client_id, refresh_token }, fields = {}) =>
      token({ grant_type: 'refresh_token', client_id, refresh_token, ...fields }),
    revoke: (client_id, token) => postForm('/oauth/revoke', { client_id, token }),
    /** The whole way, for a new client. */
    async connect(person, allowance, parameters = {}) {
      const { client_id } = await register();
      const exchange = await (await authorize(client_id, parameters)).allow(person, allowance);
      const tokens = await token(exchange);
      const { id: keyId } = await app.db.apiKey.findFirstOrThrow({
        where: { clientId: client_id },
      });
      return { ...tokens, client_id, exchange, keyId };
    },
    /** What the MCP door answers to a token. */
    async statusFor(accessToken) {
      const request = new Request(`${url}/api/mcp`, {
        method: 'POST',
        headers: {
          host: new URL(url).host,
          authorization: `Bearer ${accessToken}`,
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
        },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
      });
      const response = await host.serveApi(request);
      await response.text();
      return response.status;
    },
    close() {
      server.closeAllConnections();
      return once(server.close(), 'close');
    },
  };
}
