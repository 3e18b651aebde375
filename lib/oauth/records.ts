import type { AdapterPayload } from 'oidc-provider';
import type { Queries } from '@/lib/platform/database/connection';
import { sha256 } from '@/lib/platform/ids';

/** Anyone may register a client, so only this many wait for a person, and only for so long. */
export const MAX_WAITING_CLIENTS = 1000;
const CLIENT_WAITS_SECONDS = 7 * 24 * 3600;

export function recordOf(kind: string, id: string): { kind: string; idHash: string } {
  return { kind, idHash: sha256(id) };
}

export async function saveRecord(
  db: Queries,
  kind: string,
  id: string,
  // The library repeats the id in the payload, where it would give a token away.
  { jti, ...rest }: AdapterPayload,
  seconds: number,
): Promise<void> {
  const record = recordOf(kind, id);
  const data = { payload: JSON.stringify(rest), expiresAt: new Date(Date.now() + seconds * 1000) };
  await db.oAuthRecord.upsert({
    where: { kind_idHash: record },
    create: { ...record, ...data, keyId: kind === 'Grant' ? id : rest.grantId },
    update: data,
  });
}

/** Finds nothing that has expired, or that belongs to a connection that has ended. */
export async function findRecord(
  db: Queries,
  kind: string,
  id: string,
): Promise<AdapterPayload | undefined> {
  const record = await db.oAuthRecord.findUnique({
    where: { kind_idHash: recordOf(kind, id) },
    include: { key: { select: { revokedAt: true } } },
  });
  if (!record || record.key?.revokedAt) return undefined;
  if (record.expiresAt && record.expiresAt <= new Date()) return undefined;
  const payload = JSON.parse(record.payload) as AdapterPayload;
  return { ...payload, jti: id, consumed: record.consumedAt !== null };
}

/** True for exactly one caller, in whichever process. */
export async function consumeRecord(db: Queries, kind: string, id: string): Promise<boolean> {
  const consumed = await db.$executeRaw`
    UPDATE "OAuthRecord" SET "consumedAt" = now()
    WHERE kind = ${kind} AND "idHash" = ${sha256(id)} AND "consumedAt" IS NULL`;
  return consumed === 1;
}

/** Keeps only the hash of its secret, and drops the clients that have waited longest. */
export async function saveClient(db: Queries, id: string, client: AdapterPayload): Promise<void> {
  const hashed = { ...client, client_secret: client.client_secret && sha256(client.client_secret) };
  await saveRecord(db, 'Client', id, hashed, CLIENT_WAITS_SECONDS);
  await db.$executeRaw`
    DELETE FROM "OAuthRecord" WHERE kind = 'Client' AND "expiresAt" IS NOT NULL AND "idHash" IN (
      SELECT "idHash" FROM "OAuthRecord" WHERE kind = 'Client' AND "expiresAt" IS NOT NULL
      ORDER BY "expiresAt" DESC OFFSET ${MAX_WAITING_CLIENTS}::int)`;
}

/** Some clients register once, and expect to be known whenever they connect again. */
export async function keepClient(db: Queries, id: string): Promise<void> {
  await db.oAuthRecord.updateMany({ where: recordOf('Client', id), data: { expiresAt: null } });
}
