import { INTERNAL_ERROR, INVALID_PARAMS, ProtocolError } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import { invoke } from '@/lib/operations/invoke';
import type { Studio } from '@/lib/operations/studio';
import type { Caller } from '@/lib/platform/caller';
import type { Contract, Operation } from '@/lib/platform/define-operation';
import type { ErrorBody } from '@/lib/rules/errors';

export interface ReadContext {
  studio: Studio;
  caller: Caller;
  signal: AbortSignal;
}

export function asProtocolError(error: ErrorBody): ProtocolError {
  const code = error.code === 'internal' ? INTERNAL_ERROR : INVALID_PARAMS;
  return new ProtocolError(code, error.message, { error });
}

/** A resource or a completion reads through an operation, under the same rights as a tool. */
export async function readOperation<C extends Contract>(
  { studio, caller, signal }: ReadContext,
  operation: Operation<Studio, C>,
  input: z.input<C['input']>,
  refuse: (error: ErrorBody) => Error = asProtocolError,
): Promise<z.output<C['output']>> {
  const result = await invoke(studio, { operation, caller, door: 'mcp', input, signal });
  if (result.error) throw refuse(result.error);
  return result.output as z.output<C['output']>;
}
