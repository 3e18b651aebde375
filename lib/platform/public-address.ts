import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** The rest of IPv6 is unassigned or can wrap an IPv4 address, and the library calls some of it unicast. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export function isPublicAddress(address: string): boolean {
  if (!isIP(address) || !ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}
