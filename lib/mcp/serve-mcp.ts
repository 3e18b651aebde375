import {
  createMcpHandler,
  hostHeaderValidationResponse,
  INVALID_PARAMS,
  McpServer,
  originValidationResponse,
  ProtocolError,
} from '@modelcontextprotocol/server';
import { authenticateBearer } from '@/lib/accounts/authenticate';
import { invoke } from '@/lib/operations/invoke';
import { findOperation } from '@/lib/operations/registry';
import type { Studio } from '@/lib/operations/studio';
import type { Caller } from '@/lib/platform/caller';
import { readBody } from '@/lib/platform/http';
import { MAX_BODY_BYTES } from '@/lib/platform/limits';
import { VERSION } from '@/lib/platform/package-root';
import { TOOLS, toToolResult } from './tools';

const INSTRUCTIONS = `Flow Studio keeps the characters of an illustrated series on-model. A flow holds one series.
Describe characters with save_flow, buy a candidate with create_character_reference, and keep it with save_flow.
Pictures cost credits. Send a requestId of your own with each purchase: the same id never charges twice.
After a time-out, check on the job and do not start again. A 402 bought nothing. Results and errors say what to do in "next".`;

function serverFor(studio: Studio, caller: Caller): McpServer {
  const mcp = new McpServer(
    { name: 'flow-studio', title: 'Flow Studio', version: VERSION },
    { instructions: INSTRUCTIONS },
  );
  // Handlers of our own, so that arguments are judged by `invoke` alone, as at every other door.
  const { server } = mcp;
  server.registerCapabilities({ tools: { listChanged: false } });
  server.setRequestHandler('tools/list', () => ({
    tools: TOOLS.filter(({ operation }) => caller.scopes.includes(operation.contract.scope)).map(
      ({ tool }) => tool,
    ),
  }));
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const operation = findOperation(params.name);
    if (!operation || !TOOLS.some((listed) => listed.operation === operation))
      throw new ProtocolError(INVALID_PARAMS, `There is no tool ${params.name}.`);
    const { signal } = context.mcpReq;
    return toToolResult(
      await invoke(studio, {
        operation,
        caller,
        door: 'mcp',
        input: params.arguments ?? {},
        signal,
      }),
    );
  });
  return mcp;
}

function jsonIn(body: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

/**
 * /api/mcp, for both protocol eras. It answers only under `hostNames`, so that a web page cannot
 * reach a local studio by pointing its own domain at it.
 */
export function mcpDoor(
  studio: Studio,
  hostNames: string[],
): (request: Request) => Promise<Response> {
  const handler = createMcpHandler(
    ({ authInfo }) => serverFor(studio, authInfo?.extra?.caller as Caller),
    {
      maxRequestBodySize: MAX_BODY_BYTES,
    },
  );
  return async (request) => {
    const refusal =
      hostHeaderValidationResponse(request, hostNames) ??
      originValidationResponse(request, hostNames);
    if (refusal) return refusal;
    const caller = await authenticateBearer(studio, request.headers);
    const authInfo = {
      token: '',
      clientId: caller.keyId ?? caller.userId,
      scopes: [...caller.scopes],
      extra: { caller },
    };
    if (request.method !== 'POST') return handler.fetch(request, { authInfo });
    // Read here, so that an oversized body gets our own error, and the SDK need not copy it.
    const body = await readBody(request);
    const parsedBody = jsonIn(body);
    if (parsedBody !== undefined) return handler.fetch(request, { authInfo, parsedBody });
    // The SDK knows how each era refuses what is not JSON.
    const { method, headers } = request;
    return handler.fetch(
      new Request(request.url, { method, headers, body: new Uint8Array(body) }),
      { authInfo },
    );
  };
}
