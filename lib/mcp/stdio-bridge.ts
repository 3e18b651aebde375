import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import {
  deserializeMessage,
  INTERNAL_ERROR,
  isJSONRPCErrorResponse,
  isJSONRPCNotification,
  isJSONRPCRequest,
  isJSONRPCResponse,
  isJSONRPCResultResponse,
  PARSE_ERROR,
  SdkHttpError,
  serializeMessage,
  StreamableHTTPClientTransport,
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
} from '@modelcontextprotocol/client';
import { bodyTooLarge, notJsonInUtf8 } from '@/lib/platform/http';
import { messageOf, systemCode } from '@/lib/rules/errors';
import { MAX_BODY_BYTES } from '@/lib/rules/limits';
import { jsonIn } from './json-in';

const BROKEN =
  'The connection to the studio broke. Repeat the call with the same requestId, which never charges twice.';

/** Failures of a connection that was made, so that the studio may have the call. */
const CUT_OFF = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'];

function complaint(message: string): JSONRPCErrorResponse['error'] {
  console.error(message);
  return { code: INTERNAL_ERROR, message };
}

function explain(failure: unknown, url: string): JSONRPCErrorResponse['error'] {
  if (!(failure instanceof SdkHttpError)) {
    const cause = (failure instanceof Error && failure.cause) || failure;
    if (CUT_OFF.includes(systemCode(cause) ?? '')) return complaint(BROKEN);
    return complaint(
      `No studio answers at ${url} (${messageOf(cause)}): start it, or correct FLOW_STUDIO_URL.`,
    );
  }
  if (failure.status === 401) {
    return complaint(
      'The studio does not accept FLOW_STUDIO_API_KEY: make a new key on its Agents page.',
    );
  }
  // HTTP gives some of the protocol's own errors a status too, as 404 for an unknown method.
  const body = jsonIn(String(failure.data.text));
  if (isJSONRPCErrorResponse(body)) return body.error;
  return complaint(
    `The studio at ${url} answered HTTP ${failure.status}: ${failure.message.slice(0, 500)}`,
  );
}

/** The SDK's stdio transport stops reading at 10 MB, and stops answering when stdin ends. */
async function* messagesOnStdin(): AsyncGenerator<{ message: JSONRPCMessage; isGarbled: boolean }> {
  // Latin-1 has one character for each byte, so a line's own bytes can be checked.
  for await (const line of createInterface({ input: process.stdin.setEncoding('latin1') })) {
    const bytes = Buffer.from(line, 'latin1');
    if (!line.trim()) continue;
    try {
      yield { message: deserializeMessage(bytes.toString()), isGarbled: !isUtf8(bytes) };
    } catch {
      console.error('A line that is no JSON-RPC message was skipped.');
    }
  }
}

/**
 * Relays messages between stdio and a running studio, until stdin ends and every call is answered.
 * It knows no tool, so it never falls behind the studio.
 */
export async function runStdioBridge(url: string, key: string): Promise<void> {
  const studio = new StreamableHTTPClientTransport(
    new URL(url.replace(/(\/api\/mcp)?$/, '/api/mcp')),
    { requestInit: { headers: { authorization: `Bearer ${key}` } } },
  );
  const open = new Map<unknown, { method: string; call: AbortController }>();

  function close(id: unknown): void {
    open.get(id)?.call.abort();
    open.delete(id);
  }

  function pass(message: JSONRPCMessage): void {
    if (isJSONRPCResultResponse(message) && typeof message.result.protocolVersion === 'string')
      studio.setProtocolVersion(message.result.protocolVersion);
    process.stdout.write(serializeMessage(message));
    if (isJSONRPCResponse(message)) close(message.id);
  }

  function fail(id: RequestId, why: () => JSONRPCErrorResponse['error']): void {
    if (open.has(id)) pass({ jsonrpc: '2.0', id, error: why() });
  }

  function ask(request: JSONRPCRequest, isGarbled: boolean): void {
    const { id, method } = request;
    const call = new AbortController();
    open.set(id, { method, call });
    if (isGarbled) {
      const error = notJsonInUtf8().body;
      return fail(id, () => ({ code: PARSE_ERROR, message: error.message, data: { error } }));
    }
    // The studio would refuse it while it is still being sent, which looks like a broken connection.
    if (Buffer.byteLength(JSON.stringify(request)) > MAX_BODY_BYTES)
      return fail(id, () => complaint(bodyTooLarge(MAX_BODY_BYTES).message));
    studio
      .send(request, {
        requestSignal: call.signal,
        onRequestStreamEnd: () => fail(id, () => complaint(BROKEN)),
      })
      .catch((failure: unknown) => fail(id, () => explain(failure, url)));
  }

  studio.onmessage = pass;
  await studio.start();
  for await (const { message, isGarbled } of messagesOnStdin()) {
    if (isJSONRPCRequest(message)) ask(message, isGarbled);
    // Over HTTP a call is cancelled by closing its stream. The studio needs no other notification.
    else if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled')
      close(message.params?.requestId);
  }
  // A subscription is never answered.
  const answered = [...open.values()].filter(({ method }) => method !== 'subscriptions/listen');
  await Promise.all(answered.map(({ call }) => once(call.signal, 'abort')));
  await new Promise((flushed) => process.stdout.write('', flushed));
  await studio.close();
}
