import { createHmac, randomBytes } from 'node:crypto';
import { request } from 'undici';
import type { Queries } from '@/lib/platform/database/connection';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import { systemCode } from '@/lib/rules/errors';

const PURPOSE = 'webhook';
const SECRET_PREFIX = 'whsec_';
const POST_TIMEOUT_MS = 10_000;

export interface Webhook {
  url: string;
  /** Null if it was encrypted under another secret of the studio. */
  signingSecret: string | null;
}

export interface Message {
  /** The same in every attempt, so that a receiver can tell a repeat. */
  id: string;
  type: string;
  timestamp: Date;
  data: object;
}

export function encryptSigningSecret(secret: string, signingSecret: string): string {
  return encrypt(secret, PURPOSE, signingSecret);
}

export function newSigningSecret(secret: string): { signingSecret: string; encrypted: string } {
  const signingSecret = SECRET_PREFIX + randomBytes(32).toString('base64');
  return { signingSecret, encrypted: encryptSigningSecret(secret, signingSecret) };
}

export async function readWebhook({
  db,
  secret,
}: {
  db: Queries;
  secret: string;
}): Promise<Webhook | null> {
  const { webhookUrl, webhookSecret } = await db.installation.findFirstOrThrow();
  if (!webhookUrl || !webhookSecret) return null;
  return { url: webhookUrl, signingSecret: decrypt(secret, PURPOSE, webhookSecret) };
}

/** As https://www.standardwebhooks.com has it, so that its libraries can verify a message. */
function signedHeaders(signingSecret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(signingSecret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}

/** Posts once, follows no redirect and reads only the status. Returns what went wrong, if anything. */
export async function postMessage(
  { url, signingSecret }: Webhook,
  { id, ...payload }: Message,
): Promise<string | undefined> {
  if (!signingSecret) return 'The signing secret can no longer be read. Set the webhook again.';
  const body = JSON.stringify(payload);
  const signal = AbortSignal.timeout(POST_TIMEOUT_MS);
  try {
    const headers = signedHeaders(signingSecret, id, body);
    const reply = await request(url, { method: 'POST', headers, body, signal, reset: true });
    reply.body.on('error', () => undefined).destroy();
    return reply.statusCode < 300 ? undefined : `The receiver answered HTTP ${reply.statusCode}.`;
  } catch (error) {
    return signal.aborted
      ? `The receiver did not answer within ${POST_TIMEOUT_MS / 1000} seconds.`
      : `The receiver could not be reached (${systemCode(error) ?? 'no usable answer'}).`;
  }
}
