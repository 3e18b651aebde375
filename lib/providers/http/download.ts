import { NotPublic } from '@/lib/platform/look-up-public';
import { MAX_IMAGE_BYTES } from '@/lib/rules/limits';
import type { Completed, Rejected } from '../provider';
import { ask, UnexpectedReply } from './ask';
import { ReplyTooLarge, type Reply } from './exchange';
import { readLink } from './read-link';
import type { Server } from './server';

const MAX_REDIRECTS = 3;
const DOWNLOAD_TIMEOUT_MS = 120_000;
const REDIRECTS = [301, 302, 303, 307, 308];

/** The provider says that it has no such request or file. */
export const GONE = { kind: 'gone' } as const;
export type Gone = typeof GONE;

/** The result is at a private address, from which the settings do not allow a download. */
interface Blocked {
  kind: 'blocked';
  origin: string;
}

const TOO_LARGE: Rejected = {
  kind: 'rejected',
  code: 'invalid_image',
  reason: `The provider's result is over the limit of ${MAX_IMAGE_BYTES / 2 ** 20} MB.`,
  mayBeBilled: true,
};

async function get(
  server: Server,
  url: string,
  timeoutMs: number,
): Promise<Reply | Rejected | Blocked> {
  try {
    return await ask(server, { url, timeoutMs, maxBytes: MAX_IMAGE_BYTES });
  } catch (error) {
    if (error instanceof ReplyTooLarge) return TOO_LARGE;
    if (error instanceof NotPublic) return { kind: 'blocked', origin: new URL(url).origin };
    throw error;
  }
}

/** Fetches a result. Each redirect is a request of its own, so `exchange` guards every step. */
export async function download(
  server: Server,
  address: string,
  timeoutMs = DOWNLOAD_TIMEOUT_MS,
): Promise<Completed | Rejected | Gone | Blocked> {
  let link = readLink(address);
  for (let redirects = 0; link.kind === 'link'; redirects++) {
    if (redirects > MAX_REDIRECTS) throw new Error('The download was redirected too often.');
    const reply = await get(server, link.url, timeoutMs);
    if (reply.kind !== 'reply') return reply;
    if (reply.status === 200) return { kind: 'completed', bytes: reply.body };
    if ([403, 404, 410].includes(reply.status)) return GONE;
    const location = REDIRECTS.includes(reply.status) && reply.header('location');
    if (!location) throw new UnexpectedReply(reply);
    link = readLink(location, link.url);
  }
  return link;
}
