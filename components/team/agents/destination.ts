const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

interface Destination {
  host: string;
  /** A program on the person's own computer, and no web site. */
  isLocal: boolean;
}

/** Where an OAuth callback leads. An app's scheme stays, since any app can name any host behind it. */
export function destinationOf(redirectUri: string): Destination {
  const { protocol, host, hostname } = new URL(redirectUri);
  if (!/^https?:$/.test(protocol))
    return { host: host ? `${protocol}//${host}` : protocol, isLocal: true };
  return { host, isLocal: LOOPBACK.includes(hostname) };
}
