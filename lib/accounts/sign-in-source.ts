import { createHmac, timingSafeEqual } from 'node:crypto';
import { parseCookie } from 'cookie';
import ipaddr from 'ipaddr.js';
import type { Guesser } from './sign-in-throttle';

function sign(secret: string, purpose: string, text: string): string {
  return createHmac('sha256', secret).update(`${purpose} ${text}`).digest('base64url');
}

/** Shows that a browser has signed in to this account before. It opens nothing. */
export function knownBrowserCookie(secret: string, email: string): { name: string; value: string } {
  return {
    // One for each account, as people share browsers.
    name: `flow-studio.known-${sign(secret, 'cookie name', email).slice(0, 8)}`,
    value: sign(secret, 'known browser', email),
  };
}

/** An IPv6 subscriber has all addresses that share the first 64 bits. */
function networkOf(address: string): string | undefined {
  if (!ipaddr.isValid(address)) return undefined;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join() : parsed.toString();
}

/** The listener has put the caller's address into `X-Forwarded-For`. It is stored only as a hash. */
export function guesserOf(secret: string, email: string, headers: Headers): Guesser {
  const network = networkOf(headers.get('x-forwarded-for') ?? '');
  const { name, value } = knownBrowserCookie(secret, email);
  const wanted = Buffer.from(value);
  const sent = Buffer.from(parseCookie(headers.get('cookie') ?? '')[name] ?? '');
  return {
    network: network && sign(secret, 'network', network),
    isKnownBrowser: sent.length === wanted.length && timingSafeEqual(sent, wanted),
  };
}
