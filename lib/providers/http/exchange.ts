import { Agent, buildConnector, request, type FormData } from 'undici';
import { readUpTo } from '@/lib/platform/http';
import { MAX_IMAGE_BYTES } from '@/lib/platform/limits';
import { readInTurn } from '@/lib/platform/picture-turns';
import { describeFault } from './describe-fault';

/** No byte of the request left this machine. */
export class NeverConnected extends Error {
  constructor(cause: Error) {
    super(`The provider could not be reached: ${describeFault(cause)}.`);
  }
}

const connector = buildConnector({});

/** A code such as EHOSTUNREACH or ECONNRESET can come before a request or after it. Here it is known. */
const connect: buildConnector.connector = (options, done) =>
  connector(options, (...result) =>
    result[0] ? done(new NeverConnected(result[0]), null) : done(...result),
  );

/**
 * Vendors' SDKs and the built-in `fetch` resend a POST by themselves; undici's `request` does not.
 * Each call gets a fresh connection, since an idle one that closes just as it is reused looks the
 * same as a request that was taken and then dropped.
 */
const agent = new Agent({ connect, pipelining: 0, headersTimeout: 0, bodyTimeout: 0 });

/** The largest picture as base64, with room for its wrapping. */
const MAX_REPLY_BYTES = 2 * MAX_IMAGE_BYTES;

const SMALL_REPLY_BYTES = 64 * 1024;

export interface Reply {
  kind: 'reply';
  status: number;
  header(name: string): string | undefined;
  body: Buffer;
}

export interface HttpRequest {
  url: string;
  method?: 'GET' | 'POST' | 'PUT';
  headers?: Record<string, string>;
  body?: string | FormData;
  timeoutMs: number;
  maxBytes?: number;
}

export class ReplyTooLarge extends Error {}
export class ReplyTooLate extends Error {}

export function jsonBody(
  value: unknown,
  headers: Record<string, string> = {},
): Pick<HttpRequest, 'headers' | 'body'> {
  return {
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(value),
  };
}

/** One request and its whole reply, bounded in size and time. It follows no redirect. */
export async function exchange({
  url,
  timeoutMs,
  maxBytes = MAX_REPLY_BYTES,
  ...options
}: HttpRequest): Promise<Reply> {
  const signal = AbortSignal.timeout(Math.ceil(timeoutMs));
  try {
    const response = await request(url, { method: 'GET', ...options, dispatcher: agent, signal });
    const read = (): Promise<Buffer | null> => readUpTo(response.body, maxBytes);
    const isSmall = Number(response.headers['content-length']) <= SMALL_REPLY_BYTES;
    // An error that comes while it waits is thrown again by the read.
    response.body.on('error', () => {});
    const body = await (isSmall ? read() : readInTurn(read));
    if (!body) throw new ReplyTooLarge("The provider's reply was too large to read.");
    const header = (name: string): string | undefined => [response.headers[name]].flat()[0];
    return { kind: 'reply', status: response.statusCode, header, body };
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new ReplyTooLate(`The provider did not answer within ${timeoutMs / 1000} seconds.`);
  }
}
