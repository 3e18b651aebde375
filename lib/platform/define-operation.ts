import type { z } from 'zod';
import type { Call } from './caller';
import type { Role, Scope } from './fields.contract';

/** What MCP clients are told about a tool's effects. */
export interface Hints {
  readOnly: boolean;
  destructive: boolean;
  idempotent: boolean;
  /** It reaches a provider outside the studio. */
  openWorld: boolean;
}

export const READ_ONLY: Hints = {
  readOnly: true,
  destructive: false,
  idempotent: true,
  openWorld: false,
};

export const BUYS: Hints = {
  readOnly: false,
  destructive: false,
  idempotent: false,
  openWorld: true,
};

/** The browser-safe half of an operation. Tools, routes, OpenAPI, hooks and docs derive from it. */
export interface Contract {
  name: string;
  /** Another name that works at every door and is listed at none. */
  alias?: string;
  title: string;
  description: string;
  scope: Scope;
  /** A signed-in member with at least this role may call it too, for their own workspace. */
  orRole?: Role;
  /** No key may call it, whatever its scopes. */
  personOnly?: true;
  /** Arguments that callers know from other servers, each with the reason why it is refused here. */
  unsupported?: Record<string, string>;
  input: z.ZodObject;
  output: z.ZodObject;
  /** Present on the operations that are MCP tools. The others are REST only. */
  mcp?: Hints;
}

export interface Operation<Services, C extends Contract = Contract> {
  contract: C;
  run(services: Services, call: Call, input: z.output<C['input']>): Promise<z.input<C['output']>>;
}

export function defineContract<const C extends Contract>(contract: C): C {
  return contract;
}

export function defineOperation<Services, C extends Contract>(
  contract: C,
  run: Operation<Services, C>['run'],
): Operation<Services, C> {
  return { contract, run };
}
