import { generateKeyPairSync } from 'node:crypto';
import Provider, { errors, type Configuration } from 'oidc-provider';
import { audienceOf } from '@/lib/accounts/access-tokens';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { sha256 } from '@/lib/platform/ids';
import { logError } from '@/lib/platform/log';
import { databaseAdapter } from './adapter';
import { trimMetadata } from './client-metadata';
import { REQUEST_COOKIE } from './connection-request';
import { isConnected, REQUEST_SECONDS } from './connections';
import { CONNECTION_SCOPES } from './consent.contract';
import { errorPage } from './error-page';
import { fetchPublic, MAX_DOCUMENT_BYTES } from './fetch-public';
import { prepareRequests } from './prepare-requests';
import { isOwnResource } from './protected-resource';
import { createThrottle, type Throttle } from './throttle';

const HOUR = 3600;
const DAY = 24 * HOUR;

const LIFETIME_SECONDS = {
  Interaction: REQUEST_SECONDS,
  Session: REQUEST_SECONDS,
  AuthorizationCode: 60,
  /**
   * A working day, since sessions of one client that share its tokens collide at each refresh.
   * Every call checks the connection, so ending it does not wait for this.
   */
  AccessToken: 8 * HOUR,
  /** Each refresh starts it anew, so this is how long a connection may lie unused. */
  RefreshToken: 90 * DAY,
  Grant: 3650 * DAY,
};

function features(url: string): Configuration['features'] {
  const off = { enabled: false };
  return {
    devInteractions: off,
    dPoP: off,
    pushedAuthorizationRequests: off,
    rpInitiatedLogout: off,
    userinfo: off,
    registration: { enabled: true, issueRegistrationAccessToken: false },
    clientIdMetadataDocument: {
      enabled: true,
      ack: 'draft-03',
      cacheDuration: { min: 300, max: DAY },
    },
    revocation: {
      enabled: true,
      allowedPolicy: (_ctx, client, token) => token.clientId === client.clientId,
    },
    resourceIndicators: {
      enabled: true,
      defaultResource: (_ctx, _client, granted) => granted?.[0] ?? audienceOf(url),
      getResourceServerInfo(_ctx, resource) {
        if (!isOwnResource(url, resource))
          throw new errors.InvalidTarget(`this studio gives tokens for ${audienceOf(url)} only`);
        const scope = CONNECTION_SCOPES.join(' ');
        return { audience: audienceOf(url), scope, accessTokenFormat: 'opaque' };
      },
    },
  };
}

function configuration(services: PurchaseServices, throttle: Throttle): Configuration {
  const { db, url, secret } = services;
  return {
    adapter: databaseAdapter(services, throttle),
    features: features(url),
    routes: {
      authorization: '/oauth/authorize',
      token: '/oauth/token',
      registration: '/oauth/register',
      revocation: '/oauth/revoke',
      jwks: '/oauth/jwks',
    },
    ttl: LIFETIME_SECONDS,
    responseTypes: ['code'],
    pkce: { required: () => true },
    clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
    clientDefaults: {
      // Only this type may have a scheme of its own and any loopback port, and no plain HTTP elsewhere.
      application_type: 'native',
      grant_types: ['authorization_code', 'refresh_token'],
      id_token_signed_response_alg: 'ES256',
    },
    // The library's one hook that sees both a registration and a metadata document.
    extraClientMetadata: {
      properties: ['flow_studio'],
      validator: (_ctx, _key, _value, metadata) => trimMetadata(metadata),
    },
    async fetch(address) {
      const clientId = Provider.ctx?.oidc.client?.clientId ?? String(address);
      // Strangers must not use up the fetches that a connected client needs for a refresh.
      if (!(await isConnected(db, clientId)))
        await throttle.stranger('metadata fetches', Provider.ctx?.req);
      return fetchPublic(String(address));
    },
    fetchResponseBodyLimits: { 'client_id metadata document': MAX_DOCUMENT_BYTES },
    interactions: { url: (_ctx, { uid }) => `/connect/${uid}` },
    cookies: {
      keys: [sha256(`oauth cookies:${secret}`)],
      names: {
        interaction: REQUEST_COOKIE,
        resume: 'flow-studio.resume',
        session: 'flow-studio.oauth',
      },
      long: { httpOnly: true, sameSite: 'lax', path: '/oauth' },
    },
    // Whether the person still belongs to the workspace is asked at every call.
    findAccount: (_ctx, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    expiresWithSession: () => false,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    revokeGrantPolicy: () => true,
    renderError(ctx, out) {
      ctx.type = 'html';
      ctx.body = errorPage(out);
    },
    // The library wants a key for ID tokens. None is ever issued, so it need not be kept.
    jwks: {
      keys: [
        generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' }),
      ],
    },
  };
}

export function createProvider(services: PurchaseServices): Provider {
  const throttle = createThrottle(services.db);
  const provider = new Provider(services.url, configuration(services, throttle));
  provider.proxy = true;
  provider.use(prepareRequests(services.url, throttle));
  // What is stored is the secret's hash.
  provider.Client.prototype.compareClientSecret = function (given) {
    return sha256(given) === this.clientSecret;
  };
  provider.on('server_error', (_ctx, error) =>
    logError('An OAuth request ran into a fault', error),
  );
  return provider;
}
