import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, request } from 'undici';
import { readUpTo } from '@/lib/platform/http';
import { isPublicAddress } from './public-address';

export const MAX_DOCUMENT_BYTES = 32 * 1024;
const TIMEOUT_MS = 5000;

const notPublic = (host: string): Error => new Error(`${host} is not a public address.`);

/** The connection uses the very answer that was checked, so a name cannot change in between. */
const lookUpPublic: LookupFunction = (hostname, options, done) => {
  lookup(hostname, { ...options, all: true }, (error, found) => {
    const first = found?.[0];
    if (error || !first || !found.every(({ address }) => isPublicAddress(address)))
      done(error ?? notPublic(hostname), '');
    else if (options.all) done(null, found);
    else done(null, first.address, first.family);
  });
};

/**
 * Reads a small document from an address that a stranger chose: over HTTPS, from a public host,
 * and with no redirect. The library's own guard connects first, and is skipped if it cannot start.
 */
export async function fetchPublic(address: string): Promise<Response> {
  const url = new URL(address);
  if (url.protocol !== 'https:') throw new Error('Only https addresses are fetched.');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(host) && !isPublicAddress(host)) throw notPublic(host);
  const agent = new Agent({ connect: { lookup: lookUpPublic, timeout: TIMEOUT_MS } });
  try {
    const { statusCode, headers, body } = await request(url, {
      dispatcher: agent,
      headers: { accept: 'application/json', 'user-agent': 'flow-studio' },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    body.on('error', () => undefined);
    if (statusCode !== 200) throw new Error(`${host} answered HTTP ${statusCode}.`);
    const bytes = await readUpTo(body, MAX_DOCUMENT_BYTES);
    if (!bytes) throw new Error(`The document is over ${MAX_DOCUMENT_BYTES / 1024} KB.`);
    return new Response(new Uint8Array(bytes), {
      headers: { 'cache-control': String(headers['cache-control'] ?? '') },
    });
  } finally {
    await agent.destroy();
  }
}
