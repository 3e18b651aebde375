import type { z } from 'zod';
import type { Call } from './caller';
import type { Scope } from './fields.contract';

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

/** The browser-safe half of an operation. Tools, routes, OpenAPI, hooks and docs derive from it. */
export interface Contract {
  name: string;
  title: string;
  description: string;
  scope: Scope;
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
