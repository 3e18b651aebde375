import {
  INVALID_PARAMS,
  ProtocolError,
  type CallToolRequestParams,
  type CallToolResult,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { invoke } from '@/lib/operations/invoke';
import { findOperation } from '@/lib/operations/registry';
import type { Studio } from '@/lib/operations/studio';
import type { Caller } from '@/lib/platform/caller';
import { newId } from '@/lib/platform/ids';
import { asRefusal, type ErrorBody } from '@/lib/rules/errors';
import { takeCursor } from './large-results/continuation';
import { fitError, fitOutput, MAX_RESULT_BYTES } from './large-results/fit-result';
import { previewsOf } from './previews';
import { reportProgress } from './progress';
import { showsPicker, TOOLS } from './tools';

/** Claude takes about 150,000 characters, and a result holds its JSON twice. */
const MAX_CHARACTERS_WITH_PREVIEWS = 130_000;

function refusal(whole: ErrorBody, conversationId: unknown): CallToolResult {
  const error = fitError(whole);
  // No structuredContent: older clients check it against the output schema, and lose the text.
  return {
    isError: true,
    content: [{ type: 'text', text: JSON.stringify({ error, conversation_id: conversationId }) }],
    _meta: { 'flow-studio/error': error },
  };
}

async function answer(
  studio: Studio,
  caller: Caller,
  { name, arguments: given = {} }: CallToolRequestParams,
  request: ServerContext['mcpReq'],
): Promise<CallToolResult> {
  const operation = findOperation(name);
  if (!operation || !TOOLS.some((listed) => listed.operation === operation))
    throw new ProtocolError(INVALID_PARAMS, `There is no tool ${name}.`);
  const { contract } = operation;
  const { input, position } = takeCursor(contract, given);

  const progress = reportProgress(request);
  const result = await invoke(studio, {
    operation,
    caller,
    door: 'mcp',
    input,
    signal: request.signal,
    onProgress: progress?.update,
  }).finally(progress?.stop);
  if (result.error) return refusal(result.error, result.conversationId);

  const conversation = { conversation_id: result.conversationId };
  let { output } = result;
  let text = JSON.stringify({ ...output, ...conversation });
  if (position || Buffer.byteLength(text) > MAX_RESULT_BYTES) {
    output = fitOutput(contract, input, output, position);
    text = JSON.stringify({ ...output, ...conversation });
  }
  const room = request.signal.aborted ? 0 : MAX_CHARACTERS_WITH_PREVIEWS - 2 * text.length;
  return {
    content: [
      { type: 'text', text },
      ...(await previewsOf(studio, caller, contract, output, room)),
    ],
    structuredContent: JSON.parse(text),
    // The picker offers only what this caller may do.
    ...(showsPicker(contract) && { _meta: { 'flow-studio/scopes': caller.scopes } }),
  };
}

export function callTool(...args: Parameters<typeof answer>): Promise<CallToolResult> {
  return answer(...args).catch((thrown: unknown) =>
    refusal(asRefusal(thrown).body, args[2].arguments?.conversation_id ?? newId('conv')),
  );
}
