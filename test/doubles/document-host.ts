import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import tls from 'node:tls';
import { onTestFinished, vi } from 'vitest';
import * as addresses from '@/lib/oauth/public-address';

const NEW_CERTIFICATE = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1
  -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout - -out -`;

let pem: Buffer | undefined;

/** A client's HTTPS site on loopback, whose certificate is trusted for the rest of the test. */
export async function startDocumentHost() {
  pem ??= execFileSync('openssl', NEW_CERTIFICATE.split(/\s+/), { stdio: 'pipe' });
  const routes = new Map();
  const seen = { connections: 0, paths: [] };
  const server = createServer({ key: pem, cert: pem }, (request, response) => {
    seen.paths.push(request.url);
    const route = routes.get(request.url);
    if (typeof route === 'function') route(response);
    else response.writeHead(route ? 200 : 404).end(JSON.stringify(route));
  }).on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { connect } = tls;
  const spies = [
    vi.spyOn(tls, 'connect').mockImplementation((options) => connect({ ...options, ca: pem })),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    server.closeAllConnections();
    server.close();
  });
  const url = `https://localhost:${server.address().port}`;
  return {
    url,
    seen,
    /** Serves JSON, or whatever a function writes. Returns its address. */
    put(path, route) {
      routes.set(path, route);
      return url + path;
    },
    passForPublic: () => spies.push(vi.spyOn(addresses, 'isPublicAddress').mockReturnValue(true)),
  };
}
