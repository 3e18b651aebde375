import Provider from 'oidc-provider';
import { CONNECTION_SCOPES } from './consent.contract';

/**
 * At a refresh, clients repeat the scope that they first asked for, with what the person unticked
 * and OpenID's. The library would refuse that, so the request is cut down to what the token holds.
 */
export function narrowRefreshScope(held = ''): void {
  const params = Provider.ctx?.oidc.params;
  if (typeof params?.scope !== 'string') return;
  const words = params.scope.split(' ');
  const asked = CONNECTION_SCOPES.filter((scope) => words.includes(scope));
  const allowed = asked.filter((scope) => held.split(' ').includes(scope));
  if (asked.length === 0) params.scope = undefined;
  else if (allowed.length > 0) params.scope = allowed.join(' ');
}
