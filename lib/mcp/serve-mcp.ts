import { createMcpHandler } from '@modelcontextprotocol/server';
import { authenticateBearer } from '@/lib/accounts/authenticate';
import type { Studio } from '@/lib/operations/studio';
import type { Caller } from '@/lib/platform/caller';
import { withErrorResponses, readText } from '@/lib/platform/http';
import { isRecord } from '@/lib/platform/parse-input';
import { MAX_BODY_BYTES } from '@/lib/rules/limits';
import { jsonIn } from './json-in';
import { checkingOrigin } from './origins';
import { serverFor } from './server';

function withoutNulls(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

/** The SDK refuses null for an optional parameter. A tool's arguments are left to `invoke`. */
function dropNullParams(message: unknown): unknown {
  if (!isRecord(message) || !isRecord(message.params)) return message;
  const params = withoutNulls(message.params);
  if (message.method === 'prompts/get' && isRecord(params.arguments))
    params.arguments = withoutNulls(params.arguments);
  return { ...message, params };
}

/** /api/mcp, for both protocol eras. It takes a key or a token, and never the cookie. */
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
  const serve = withErrorResponses(async (request) => {
    const caller = await authenticateBearer(studio, request.headers);
    const authInfo = {
      token: '',
      clientId: caller.keyId ?? caller.userId,
      scopes: [...caller.scopes],
      extra: { caller },
    };
    if (request.method !== 'POST') return handler.fetch(request, { authInfo });
    // Read here, so that an oversized body gets our own error, and the SDK need not copy it.
    const body = await readText(request);
    const parsedBody = dropNullParams(jsonIn(body));
    if (parsedBody !== undefined) return handler.fetch(request, { authInfo, parsedBody });
    // The SDK knows how each era refuses what is not JSON.
    const { method, headers } = request;
    return handler.fetch(new Request(request.url, { method, headers, body }), { authInfo });
  });
  return checkingOrigin(hostNames, serve);
}
