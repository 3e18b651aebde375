import type { ParsedUrlQuery } from 'node:querystring';
import type Provider from 'oidc-provider';
import { CONNECTION_SCOPES } from './consent.contract';
import { errorPage } from './error-page';
import { scopesIn } from './scopes-in';
import { Throttled, type Throttle } from './throttle';

type Middleware = Parameters<Provider['use']>[0];

const OAUTH_PARAMETERS = [
  'client_id',
  'code_challenge',
  'code_challenge_method',
  'redirect_uri',
  'resource',
  'response_mode',
  'response_type',
  'state',
];

/**
 * The studio tells no client who someone is, so OpenID's scopes and parameters are dropped.
 * A client that names none of our scopes leaves the whole choice to the person.
 */
function plainOAuth(query: ParsedUrlQuery): ParsedUrlQuery {
  const asked = scopesIn(query.scope);
  return {
    ...Object.fromEntries(
      Object.entries(query).filter(([name]) => OAUTH_PARAMETERS.includes(name)),
    ),
    scope: (asked.length > 0 ? asked : CONNECTION_SCOPES).join(' '),
  };
}

/** Runs around each of the library's routes. */
export function prepareRequests(url: string, throttle: Throttle): Middleware {
  const { host, protocol } = new URL(url);
  return async (ctx, next) => {
    // The library builds its addresses and cookies from these, which a caller must not choose.
    ctx.req.headers['x-forwarded-host'] = host;
    ctx.req.headers['x-forwarded-proto'] = protocol.slice(0, -1);
    // Its router ignores case and a trailing slash.
    const route = ctx.path.toLowerCase().replace(/\/$/, '');
    try {
      if (route === '/oauth/register') await throttle.stranger('registrations', ctx.req);
      if (route === '/oauth/authorize') {
        await throttle.stranger('authorizations', ctx.req);
        ctx.query = plainOAuth(ctx.query);
      }
      await next();
    } catch (error) {
      if (!(error instanceof Throttled)) throw error;
      const out = { error: error.error, error_description: error.error_description };
      ctx.status = error.status;
      ctx.body = ctx.accepts('json', 'html') === 'html' ? errorPage(out) : out;
    }
    if (ctx.status === 429) ctx.set('retry-after', '60');
    if (route.startsWith('/.well-known/') && ctx.status === 200)
      ctx.body = { ...(ctx.body as object), scopes_supported: CONNECTION_SCOPES };
  };
}
