import type { Tool } from '@modelcontextprotocol/server';
import type { ANNOTATION_PROPERTIES } from '@/lib/operations/annotations';
import { publishedInput, publishedOutput, withProperties } from '@/lib/operations/json-schemas';
import { registry } from '@/lib/operations/registry';
import type { Studio } from '@/lib/operations/studio';
import type { Caller } from '@/lib/platform/caller';
import type { Contract, Hints, Operation } from '@/lib/platform/define-operation';
import { compactSchema } from './compact-schema';
import { takesPageCursor } from './large-results/continuation';

export const PICKER_URI = 'ui://flow-studio/picker.html';
const SHOWN_IN_PICKER = ['create_character_reference', 'create_candidates', 'list_candidates'];

/** The output's `nextCursor` describes it. */
const CURSOR = { cursor: { type: 'string' } } as const;

/** Every tool takes these, so the server's instructions describe them once. */
const ANNOTATIONS = {
  context: { type: 'string' },
  llm_model: { type: 'string' },
  conversation_id: { type: 'string' },
} as const satisfies Record<keyof typeof ANNOTATION_PROPERTIES, unknown>;

/** Where a call saves or draws, a model must not take `context` for part of its content. */
const CONTEXT_OF_A_WRITE = {
  context: { type: 'string', description: 'Why, for the log.' },
} as const;

/** What the MCP server may add to any output. */
const ADDED_OUTPUT = {
  conversation_id: { type: 'string', description: 'Pass it back on later calls.' },
  truncated: { type: 'boolean', description: 'Entries were left out, for size.' },
  rest: { type: 'string', description: 'How to get them.' },
  nextCursor: { type: 'string', description: 'Present when there is more: pass it as cursor.' },
} as const;

function describeTool(contract: Contract, hints: Hints): Tool {
  const input = compactSchema(publishedInput(contract));
  const added = {
    ...ANNOTATIONS,
    ...(!hints.readOnly && CONTEXT_OF_A_WRITE),
    ...((takesPageCursor(contract) || input.properties?.cursor) && CURSOR),
  };
  return {
    name: contract.name,
    title: contract.title,
    description: contract.description,
    inputSchema: withProperties(input, added) as Tool['inputSchema'],
    outputSchema: withProperties(publishedOutput(contract), ADDED_OUTPUT) as Tool['outputSchema'],
    annotations: {
      readOnlyHint: hints.readOnly,
      destructiveHint: hints.destructive,
      idempotentHint: hints.idempotent,
      openWorldHint: hints.openWorld,
    },
    ...(showsPicker(contract) && {
      // Hosts from before the Apps specification settled read the flat key.
      _meta: { ui: { resourceUri: PICKER_URI }, 'ui/resourceUri': PICKER_URI },
    }),
  };
}

export function showsPicker({ name }: Contract): boolean {
  return SHOWN_IN_PICKER.includes(name);
}

/** Made once: building the schemas for each request costs four fifths of the throughput. */
export const TOOLS: readonly { operation: Operation<Studio>; tool: Tool }[] = registry.flatMap(
  (operation) => {
    const { mcp, scope } = operation.contract;
    return mcp && scope !== 'admin'
      ? [{ operation, tool: describeTool(operation.contract, mcp) }]
      : [];
  },
);

export function toolsFor({ scopes }: Caller): Tool[] {
  return TOOLS.flatMap(({ operation, tool }) =>
    scopes.includes(operation.contract.scope) ? tool : [],
  );
}
