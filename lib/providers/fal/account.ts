import { ask } from '../http/ask';
import type { Reply } from '../http/exchange';
import type { Handle } from '../provider';

export interface FalAccount {
  key: string;
  queueUrl: string;
  /** Where past requests are listed. */
  platformUrl: string;
}

/** The links that fal gives for a request, and where each is found below the request's own path. */
const LINKS = { statusUrl: '/status', responseUrl: '', cancelUrl: '/cancel' } as const;

/** An endpoint without its sub-path. Workflows have a namespace before their owner. */
const APP = /^((workflows|comfy)\/)?[^/]+\/[^/]+/;

export function keyHeader({ key }: FalAccount): Record<string, string> {
  return { authorization: `Key ${key}` };
}

/** fal's own link, unless it would take the key to another origin. Then it is built as fal's SDK does. */
function addressOf({ queueUrl }: FalAccount, handle: Handle, link: keyof typeof LINKS): string {
  const given = URL.parse(handle[link] ?? '');
  if (given?.origin === new URL(queueUrl).origin) return given.href;
  const { endpoint = '', requestId = '' } = handle;
  const app = APP.exec(endpoint)?.[0] ?? endpoint;
  return `${queueUrl}/${app}/requests/${encodeURIComponent(requestId)}${LINKS[link]}`;
}

export function askQueue(
  account: FalAccount,
  handle: Handle,
  link: keyof typeof LINKS,
): Promise<Reply> {
  return ask({
    method: link === 'cancelUrl' ? 'PUT' : 'GET',
    url: addressOf(account, handle, link),
    headers: keyHeader(account),
  });
}
