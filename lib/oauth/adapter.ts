import Provider, { errors, type Adapter, type AdapterFactory } from 'oidc-provider';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { endConnections, isConnected, withdrawTokens } from './connections';
import { consumeRecord, findRecord, recordOf, saveClient, saveRecord } from './records';
import { scopesIn } from './scopes-in';
import type { Throttle } from './throttle';

const nothing = async (): Promise<undefined> => undefined;

/** The library's storage, in our database. A grant's id is that of its connection. */
export function databaseAdapter(services: PurchaseServices, throttle: Throttle): AdapterFactory {
  const { db } = services;
  return (kind): Adapter => ({
    async upsert(id, payload, seconds = 0) {
      // The studio has its own sign-in. With none of the library's, each request asks for consent.
      if (kind === 'Session') return;
      if (kind === 'Client') return saveClient(db, id, payload);
      // A stranger's signed assertion opens nothing, so it need not fill the table.
      if (kind === 'ReplayDetection' && !(await isConnected(db, String(payload.iss)))) return;
      await saveRecord(db, kind, id, payload, seconds);
      // A refresh that was under way when the tokens were withdrawn must not bring one back.
      if (kind === 'AccessToken' && !(await findRecord(db, 'Grant', String(payload.grantId)))) {
        await db.oAuthRecord.deleteMany({ where: { keyId: String(payload.grantId) } });
        throw new errors.InvalidGrant('its connection has ended');
      }
    },

    async find(id) {
      const record = await findRecord(db, kind, id);
      // The library has no hook between reading a refresh token and checking the scope against it.
      if (record && kind === 'RefreshToken') narrowRefreshScope(record.scope);
      return record;
    },

    /** The library looks for an earlier use before it calls this, and so misses two at once. */
    async consume(id) {
      const keyId = (await findRecord(db, kind, id))?.grantId;
      if (!keyId) throw new errors.InvalidGrant('its connection has ended');
      if (kind === 'RefreshToken') await throttle.refresh(keyId);
      if (await consumeRecord(db, kind, id)) return;
      // The official clients refresh once for each parallel call, and on invalid_grant would drop
      // the tokens that the first call got. A client without those tokens tries again, which counts
      // as a reuse.
      if (kind === 'RefreshToken')
        throw new errors.InvalidRequest('another request is refreshing these tokens: call again');
      await endConnections(services, { id: keyId });
      throw new errors.InvalidGrant('authorization code used twice at once');
    },

    async destroy(id) {
      if (kind === 'Grant') {
        const isReuse = Provider.ctx?.oidc.params?.grant_type === 'refresh_token';
        await (isReuse ? withdrawTokens(services, id) : endConnections(services, { id }));
      }
      await db.oAuthRecord.deleteMany({ where: recordOf(kind, id) });
    },

    // Nothing to do: once the grant is destroyed, none of its records is found.
    revokeByGrantId: nothing,
    findByUid: nothing,
    findByUserCode: nothing,
  });
}

/**
 * At a refresh, clients repeat the scope that they first asked for, with what the person unticked
 * and OpenID's. The library would refuse that, so the request is cut down to what the token holds.
 */
function narrowRefreshScope(held = ''): void {
  const params = Provider.ctx?.oidc.params;
  if (typeof params?.scope !== 'string') return;
  const asked = scopesIn(params.scope);
  const allowed = asked.filter((scope) => scopesIn(held).includes(scope));
  if (asked.length === 0) params.scope = undefined;
  else if (allowed.length > 0) params.scope = allowed.join(' ');
}
