import { errors, type Adapter, type AdapterFactory } from 'oidc-provider';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { endConnections, isConnected } from './connections';
import { consumeRecord, findRecord, recordOf, saveClient, saveRecord } from './records';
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

    find: (id) => findRecord(db, kind, id),

    /** The library looks for an earlier use before it calls this, and so misses two at once. */
    async consume(id) {
      const keyId = (await findRecord(db, kind, id))?.grantId;
      if (keyId && kind === 'RefreshToken') await throttle('refreshes', keyId);
      if (keyId && (await consumeRecord(db, kind, id))) return;
      if (keyId) await endConnections(services, { id: keyId });
      throw new errors.InvalidGrant('used twice at once');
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
