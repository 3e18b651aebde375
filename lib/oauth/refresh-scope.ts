import Provider from 'oidc-provider';
import { scopesIn } from './scopes-in';

/**
 * At a refresh, clients repeat the scope that they first asked for, with what the person unticked
 * and OpenID's. The library would refuse that, so the request is cut down to what the token holds.
 */
export function narrowRefreshScope(held = ''): void {
  const params = Provider.ctx?.oidc.params;
  if (typeof params?.scope !== 'string') return;
  const asked = scopesIn(params.scope);
  const allowed = asked.filter((scope) => scopesIn(held).includes(scope));
  if (asked.length === 0) params.scope = undefined;
  else if (allowed.length > 0) params.scope = allowed.join(' ');
}
