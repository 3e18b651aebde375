import type { Host } from '@/lib/server/host';

export function host(): Host {
  if (!globalThis.flowStudioHost) {
    throw new Error('Start the studio with `npm start` or `npm run dev`, not with `next`.');
  }
  return globalThis.flowStudioHost;
}

export function serveApi(request: Request): Promise<Response> {
  return host().serveApi(request);
}
