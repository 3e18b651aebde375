import { errors, type Adapter, type AdapterFactory } from 'oidc-provider';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { endConnections, isConnected } from './connections';
import { consumeRecord, findRecord, recordOf, saveClient, saveRecord } from './records';
import { narrowRefreshScope } from './refresh-scope';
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
      if (kind === 'RefreshToken') await throttle('refreshes', keyId);
      if (await consumeRecord(db, kind, id)) return;
      // The official clients refresh once for each parallel call, and on invalid_grant would drop
      // the tokens that the first got. Whoever does not have those tries again, which is a reuse.
      if (kind === 'RefreshToken')
        throw new errors.InvalidRequest('another request is refreshing these tokens: call again');
      await endConnections(services, { id: keyId });
      throw new errors.InvalidGrant('authorization code used twice at once');
    },

    async destroy(id) {
      if (kind === 'Grant') await endConnections(services, { id });
      await db.oAuthRecord.deleteMany({ where: recordOf(kind, id) });
    },

    // Destroying the grant ends its connection, after which none of its records is found.
    revokeByGrantId: nothing,
    findByUid: nothing,
    findByUserCode: nothing,
  });
}
