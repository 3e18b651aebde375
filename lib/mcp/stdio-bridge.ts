import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  ErrorCode,
  isJSONRPCRequest,
  isJSONRPCResultResponse,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '@/lib/platform/errors';

function explain(error: unknown, url: string): string {
  if (!(error instanceof StreamableHTTPError)) {
    return `No studio answers at ${url} (${messageOf(error)}): start it, or correct FLOW_STUDIO_URL.`;
  }
  if (error.code === 401)
    return 'The studio does not accept FLOW_STUDIO_API_KEY: make a new key on its Agents page.';
  return `The studio at ${url} answered HTTP ${error.code}: ${error.message.slice(0, 500)}`;
}

/** Passes progress on as it comes. The SDK would leave the call of a broken stream waiting. */
function neverUnanswered(events: ReadableStream<Uint8Array>, id: RequestId): ReadableStream {
  const reader = events.getReader();
  return new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = await reader.read();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (failure) {
        const message = `The connection to the studio broke (${messageOf(failure)}). Repeat the call with the same requestId, which never charges twice.`;
        const reply = { jsonrpc: '2.0', id, error: { code: ErrorCode.InternalError, message } };
        controller.enqueue(Buffer.from(`\n\ndata: ${JSON.stringify(reply)}\n\n`));
        controller.close();
      }
    },
  });
}

/**
 * Relays messages between stdio and a running studio, until stdin ends and every call is answered.
 * It knows no tool, so it never falls behind the studio.
 */
export async function runStdioBridge(url: string, key: string): Promise<void> {
  const local = new StdioServerTransport();
  const remote = new StreamableHTTPClientTransport(
    new URL(url.replace(/(\/api\/mcp)?$/, '/api/mcp')),
    {
      requestInit: { headers: { authorization: `Bearer ${key}` } },
      async fetch(input, init) {
        const response = await fetch(input, init);
        const isStream = response.headers.get('content-type')?.includes('text/event-stream');
        if (!isStream || !response.body || typeof init?.body !== 'string') return response;
        const { id } = JSON.parse(init.body) as { id: RequestId };
        return new Response(neverUnanswered(response.body, id), response);
      },
    },
  );

  const unanswered = new Set<RequestId>();
  let stdinEnded = false;
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const finishIfIdle = (): void => void (stdinEnded && unanswered.size === 0 && finish());

  remote.onmessage = (message) => {
    if (isJSONRPCResultResponse(message) && typeof message.result.protocolVersion === 'string') {
      remote.setProtocolVersion(message.result.protocolVersion);
    }
    void local.send(message).then(() => {
      if ('id' in message && message.id !== undefined) unanswered.delete(message.id);
      finishIfIdle();
    });
  };
  local.onmessage = (message) => {
    if (isJSONRPCRequest(message)) unanswered.add(message.id);
    remote.send(message).catch((failure: unknown) => {
      const error = { code: ErrorCode.InternalError, message: explain(failure, url) };
      console.error(error.message);
      if (isJSONRPCRequest(message)) remote.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    });
  };
  process.stdin.once('end', () => {
    stdinEnded = true;
    finishIfIdle();
  });

  await Promise.all([remote.start(), local.start()]);
  await finished;
  await remote.close();
}
