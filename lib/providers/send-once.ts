import { Agent, request, type FormData } from 'undici';
import { messageOf, systemCode } from '@/lib/platform/errors';
import { readUpTo } from '@/lib/platform/http';
import { MAX_IMAGE_BYTES } from '@/lib/platform/limits';
import type { Refused, Unknown } from './provider';

/**
 * Vendors' SDKs and the built-in `fetch` resend a POST by themselves; undici's `request` does not.
 * Each call gets a fresh connection, since an idle one that closes just as it is reused looks the
 * same as a request that was taken and then dropped.
 */
const agent = new Agent({ pipelining: 0, headersTimeout: 0, bodyTimeout: 0 });

/** The largest picture as base64, with room for its wrapping. */
const MAX_REPLY_BYTES = 2 * MAX_IMAGE_BYTES;

/** Failures from before any byte of the request left this machine. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT_ALTNAME_INVALID|ERR_SSL_WRONG_VERSION_NUMBER|UNABLE_TO_\w+|CERT_\w+|\w*SELF_SIGNED_CERT\w*)$/;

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
}

/** Sends a request exactly once, follows no redirect, and says what is known about its fate. */
export async function sendOnce({
  url,
  timeoutMs,
  ...options
}: HttpRequest): Promise<Reply | Refused | Unknown> {
  const signal = AbortSignal.timeout(Math.ceil(timeoutMs));
  try {
    const response = await request(url, { method: 'POST', ...options, dispatcher: agent, signal });
    const body = await readUpTo(response.body, MAX_REPLY_BYTES);
    if (!body) return { kind: 'unknown', reason: "The provider's reply was too large to read." };
    const header = (name: string): string | undefined => [response.headers[name]].flat()[0];
    return { kind: 'reply', status: response.statusCode, header, body };
  } catch (error) {
    if (signal.aborted) {
      return {
        kind: 'unknown',
        reason: `The provider did not answer within ${timeoutMs / 1000} seconds.`,
      };
    }
    const code = systemCode(error) ?? messageOf(error);
    return NEVER_CONNECTED.test(code)
      ? { kind: 'refused', reason: `The provider could not be reached (${code}).` }
      : { kind: 'unknown', reason: `The connection to the provider broke (${code}).` };
  }
}
