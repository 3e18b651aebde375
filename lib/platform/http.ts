import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { AppError, invalidField, type ErrorBody } from '@/lib/rules/errors';
import { MAX_BODY_BYTES, sizeInWords } from '@/lib/rules/limits';
import { toAppError } from './log';

const NO_STORE = { 'cache-control': 'no-store' };

export function jsonResponse(body: unknown): Response {
  return Response.json(body, { headers: NO_STORE });
}

export function errorResponse(error: ErrorBody): Response {
  const headers = new Headers(NO_STORE);
  if (error.status === 401) headers.set('www-authenticate', 'Bearer realm="flow-studio"');
  if (typeof error.retryAfterSeconds === 'number')
    headers.set('retry-after', String(error.retryAfterSeconds));
  return Response.json({ error }, { status: error.status, headers });
}

/** Wraps a route so that whatever it throws is answered from the error table. */
export function withErrorResponses(
  route: (request: Request) => Promise<Response>,
): (request: Request) => Promise<Response> {
  return (request) =>
    route(request).catch((thrown: unknown) => errorResponse(toAppError(thrown).body));
}

export function lastPathSegment(request: Request): string {
  return new URL(request.url).pathname.split('/').at(-1) ?? '';
}

/** Collects a stream, or returns null as soon as it passes the limit. */
export async function readUpTo(
  stream: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.byteLength;
    if (size > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

export function bodyTooLarge(maxBytes: number): AppError {
  const limit = sizeInWords(maxBytes);
  return new AppError('too_large', `The request body is over the limit of ${limit}.`, {
    limitBytes: maxBytes,
  });
}

/** A request's body, which fails as soon as it is known to pass the limit. */
export async function* streamBody(
  { body, headers }: Request,
  maxBytes: number,
): AsyncGenerator<Uint8Array> {
  if (Number(headers.get('content-length')) > maxBytes) throw bodyTooLarge(maxBytes);
  let size = 0;
  try {
    // Cancelling would close the socket before the refusal is written.
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      size += chunk.byteLength;
      if (size > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw invalidField('', 'The request body was cut short.');
  }
  if (size > maxBytes) throw bodyTooLarge(maxBytes);
}

export function readBody(request: Request, maxBytes = MAX_BODY_BYTES): Promise<Buffer> {
  return buffer(streamBody(request, maxBytes));
}

export function notJsonInUtf8(): AppError {
  return invalidField('', 'The request body is not JSON in UTF-8.');
}

/** Other bytes are refused, since decoding them would store garbled text. */
export async function readText(request: Request, maxBytes?: number): Promise<string> {
  const bytes = await readBody(request, maxBytes);
  if (!isUtf8(bytes)) throw notJsonInUtf8();
  return new TextDecoder().decode(bytes);
}

/** An empty body counts as `{}`. */
export async function readJson(request: Request, maxBytes?: number): Promise<unknown> {
  const text = await readText(request, maxBytes);
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch {
    throw notJsonInUtf8();
  }
}
