import type { z } from 'zod';
import type { Contracts } from '@/lib/operations/registry';
import type { ErrorBody, ErrorCode } from '@/lib/platform/errors';

export type OperationName = Contracts['name'];
type ContractOf<Name extends OperationName> = Extract<Contracts, { name: Name }>;
export type InputOf<Name extends OperationName> = z.input<ContractOf<Name>['input']>;
export type OutputOf<Name extends OperationName> = z.output<ContractOf<Name>['output']>;

/** The studio answered with an error. */
export class ApiError extends Error {
  constructor(readonly body: ErrorBody) {
    super(body.message);
  }
}

/** No answer came, so the call may or may not have taken effect. Repeat it with the same requestId. */
export class ConnectionError extends Error {
  constructor() {
    super('The studio cannot be reached.');
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is ApiError {
  return error instanceof ApiError && error.body.code === code;
}

export async function post<Output>(
  path: string,
  input: unknown,
  init?: RequestInit,
): Promise<Output> {
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(path, {
      ...init,
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });
    body = await response.json();
  } catch (error) {
    throw init?.signal?.aborted ? error : new ConnectionError();
  }
  if (response.ok) return body as Output;
  const { error } = body as { error?: ErrorBody };
  throw error?.code ? new ApiError(error) : new ConnectionError();
}

const signedOutListeners = new Set<() => void>();

/** Hears of every operation that finds the session ended. Returns the function that stops it. */
export function onSignedOut(listener: () => void): () => void {
  signedOutListeners.add(listener);
  return () => signedOutListeners.delete(listener);
}

export async function call<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  init?: RequestInit,
): Promise<OutputOf<Name>> {
  try {
    return await post(`/api/v1/${name}`, input, init);
  } catch (error) {
    if (hasCode(error, 'unauthenticated')) signedOutListeners.forEach((listener) => listener());
    throw error;
  }
}

/** `crypto.randomUUID` is missing on plain HTTP, where many self-hosted studios run. */
export function newRequestId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
