import { authenticate } from '@/lib/accounts/authenticate';
import { invoke } from '@/lib/operations/invoke';
import { findOperation } from '@/lib/operations/registry';
import type { Studio } from '@/lib/operations/studio';
import { errorResponse, jsonResponse, lastPathSegment, readJson } from '@/lib/platform/http';
import { AppError } from '@/lib/rules/errors';

/** POST /api/v1/<operation> */
export async function serveOperation(studio: Studio, request: Request): Promise<Response> {
  const admitted = await authenticate(studio, request);
  const name = lastPathSegment(request);
  const operation = findOperation(name);
  if (!operation) {
    throw new AppError('not_found', `There is no operation ${name}.`, {
      next: 'See GET /api/v1/openapi.json.',
    });
  }
  const input = await readJson(request);
  // A body may take minutes to arrive. A caller who lost access meanwhile must not be able to grant any.
  const { scope, personOnly } = operation.contract;
  const caller = scope === 'admin' || personOnly ? await authenticate(studio, request) : admitted;
  const door = caller.keyId ? 'rest' : 'browser';
  const result = await invoke(studio, {
    operation,
    caller,
    door,
    input,
    signal: request.signal,
  });
  const response = result.error ? errorResponse(result.error) : jsonResponse(result.output);
  response.headers.set('x-request-id', result.callId);
  return response;
}
