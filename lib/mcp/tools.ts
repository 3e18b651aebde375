import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { Result } from '@/lib/operations/invoke';
import { publishedInput, publishedOutput, withProperties } from '@/lib/operations/json-schemas';
import { registry } from '@/lib/operations/registry';
import type { Studio } from '@/lib/operations/studio';
import type { Contract, Hints, Operation } from '@/lib/platform/define-operation';

function describeTool(contract: Contract, hints: Hints): Tool {
  const output = withProperties(publishedOutput(contract), {
    conversation_id: { type: 'string', description: 'Pass it back on later calls.' },
  });
  return {
    name: contract.name,
    title: contract.title,
    description: contract.description,
    inputSchema: publishedInput(contract) as Tool['inputSchema'],
    outputSchema: output as Tool['outputSchema'],
    annotations: {
      readOnlyHint: hints.readOnly,
      destructiveHint: hints.destructive,
      idempotentHint: hints.idempotent,
      openWorldHint: hints.openWorld,
    },
  };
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

export function toToolResult(result: Result): CallToolResult {
  const conversation = { conversation_id: result.conversationId };
  if (result.error) {
    // No structuredContent: older clients check it against the output schema, and lose the text.
    const text = JSON.stringify({ error: result.error, ...conversation });
    return {
      isError: true,
      content: [{ type: 'text', text }],
      _meta: { 'flow-studio/error': result.error },
    };
  }
  const text = JSON.stringify({ ...result.output, ...conversation });
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) };
}
