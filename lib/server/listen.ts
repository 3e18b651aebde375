import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { addressOf } from '@/lib/oauth/caller-address';
import { messageOf, StartupError, systemCode } from '@/lib/rules/errors';
import { MAX_BODY_MS, MAX_UPLOAD_MS } from '@/lib/rules/limits';

/** For replies that are being written when the studio closes. */
const CLOSE_GRACE_MS = 5000;
/** Longer than the minute for which proxies keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 65_000;
/** The sign-in routes are next-auth's, which would read a body of any size from anyone. */
const MAX_SIGN_IN_BYTES = 64 * 1024;

export interface Listener {
  server: Server;
  port: number;
  /** Until this is called, every request is answered with 503. */
  serve(handler: RequestListener): void;
  close(): Promise<void>;
}

const notReady: RequestListener = (_request, response) => {
  response.writeHead(503, {
    'retry-after': '1',
    'content-type': 'text/plain',
    connection: 'close',
  });
  response.end('Flow Studio is starting or stopping.\n');
};

function withSignInLimits(handler: RequestListener): RequestListener {
  return (request, response) => {
    if (!request.url?.startsWith('/api/auth/')) return handler(request, response);
    // The route sees no socket, and must not take a stranger's word for their address.
    request.headers['x-forwarded-for'] = addressOf(request);
    const unbounded =
      'transfer-encoding' in request.headers ||
      Number(request.headers['content-length']) > MAX_SIGN_IN_BYTES;
    if (!unbounded) return handler(request, response);
    response
      .writeHead(413, { connection: 'close' })
      .end('A sign-in needs a Content-Length of at most 64 KB.\n');
  };
}

/** Node has one time-out for all routes, which has to be the long one of uploads. */
function limitBodyTime(request: IncomingMessage, response: ServerResponse): void {
  const isUpload = request.method === 'POST' && request.url?.split('?')[0] === '/api/v1/uploads';
  const timer = setTimeout(() => {
    // An upload may take longer, unless it was refused and so has its response already.
    if (request.complete || (isUpload && !response.headersSent)) return;
    request.socket.destroy();
  }, MAX_BODY_MS).unref();
  request.once('close', () => clearTimeout(timer));
}

function explain(error: unknown, host: string, port: number): string {
  switch (systemCode(error)) {
    case 'EADDRINUSE':
      return `Port ${port} is in use: stop the program that has it, or choose another with --port.`;
    case 'EACCES':
      return `This user may not listen on port ${port}: choose one above 1023 with --port.`;
    default:
      return `The studio cannot listen on ${host} (${messageOf(error)}): give --host an address of this machine.`;
  }
}

export async function listen(host: string, port: number): Promise<Listener> {
  let handler = notReady;
  const timeouts = { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: MAX_UPLOAD_MS };
  const server = createServer(timeouts, (request, response) => {
    limitBodyTime(request, response);
    handler(request, response);
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new StartupError(explain(error, host, port));
  });
  return {
    server,
    port: (server.address() as AddressInfo).port,
    serve: (ready) => void (handler = withSignInLimits(ready)),
    async close() {
      handler = notReady;
      const closed = once(server.close(), 'close');
      const closeIdle = setInterval(() => server.closeIdleConnections(), 50);
      const closeAll = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await closed;
      clearInterval(closeIdle);
      clearTimeout(closeAll);
    },
  };
}
