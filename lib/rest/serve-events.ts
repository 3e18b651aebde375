import { authenticate } from '@/lib/accounts/authenticate';
import { requireScope } from '@/lib/accounts/authorize';
import type { Platform } from '@/lib/platform/platform';

/** Under the minute after which proxies close a silent connection. */
const KEEP_ALIVE_MS = 20_000;
/** A reader this far behind is cut off. It reconnects and reads afresh. */
const MAX_UNREAD_EVENTS = 5000;

/** GET /api/events: the workspace's changes, as server-sent events. */
export async function serveEvents(platform: Platform, request: Request): Promise<Response> {
  const caller = await authenticate(platform, request);
  requireScope(caller, 'read');
  let release = (): void => {};

  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const close = (): void => {
        release();
        controller.close();
      };
      const send = (text: string): void => {
        if ((controller.desiredSize ?? 0) < -MAX_UNREAD_EVENTS) close();
        else controller.enqueue(Buffer.from(`${text}\n\n`));
      };
      let open = true;
      // Ends the stream of someone who signed out, was removed or switched workspace.
      const checkAccess = (): void => {
        authenticate(platform, request).then(
          ({ workspaceId }) =>
            open && (workspaceId === caller.workspaceId ? send(': still here') : close()),
          () => open && close(),
        );
      };
      const unsubscribe = platform.events.subscribe(caller.workspaceId, (event) => {
        if (!caller.flowId || !('flowId' in event) || event.flowId === caller.flowId)
          send(`data: ${JSON.stringify(event)}`);
        if (event.type === 'members') checkAccess();
      });
      // A reader that reconnects reads afresh.
      const ignoreGaps = platform.events.onGap(close);
      const keepAlive = setInterval(checkAccess, KEEP_ALIVE_MS);
      platform.closing.addEventListener('abort', close);
      release = () => {
        open = false;
        unsubscribe();
        ignoreGaps();
        clearInterval(keepAlive);
        platform.closing.removeEventListener('abort', close);
      };
      send('retry: 1000');
    },
    cancel: () => release(),
  });

  return new Response(stream, {
    headers: {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}
