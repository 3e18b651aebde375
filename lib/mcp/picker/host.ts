import {
  App,
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
  type McpUiToolResultNotification,
} from '@modelcontextprotocol/ext-apps/app-with-deps';
import type { z } from 'zod';
import type { Contracts } from '@/lib/operations/registry';
import type { ErrorBody } from '@/lib/rules/errors';

type ByName = { [One in Contracts as One['name']]: One };
export type Input<Name extends keyof ByName> = z.input<ByName[Name]['input']>;
export type Output<Name extends keyof ByName> = z.output<ByName[Name]['output']>;
export type ToolResult = McpUiToolResultNotification['params'];

/** The studio said no. Any other failure leaves it open whether the call was done. */
export class Refusal extends Error {
  constructor(readonly body: ErrorBody) {
    super(body.message);
  }
}

export const app = new App({ name: 'Flow Studio picker', version: '1' });

/** By uri: the results' own small copies, for a host that cannot load from the studio. */
export const previews = new Map<string, string>();
let conversationId: string | undefined;

export function outputOf(result: ToolResult): unknown {
  let text = '';
  for (const block of result.content) {
    if (block.type === 'text') text ||= block.text;
    const uri = block._meta?.['flow-studio/uri'];
    if (block.type === 'image' && typeof uri === 'string')
      previews.set(uri, `data:${block.mimeType};base64,${block.data}`);
  }
  // A host words its own refusals.
  if (!result.structuredContent && !text.startsWith('{')) throw new Error(text);
  const body = (result.structuredContent ?? JSON.parse(text)) as {
    error: ErrorBody;
    conversation_id?: string;
  };
  conversationId ??= body.conversation_id;
  if (result.isError) throw new Refusal(body.error);
  return body;
}

export async function call<Name extends keyof ByName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const context = 'A person uses the picker in the conversation.';
  const given = { ...input, context, conversation_id: conversationId };
  return outputOf(await app.callServerTool({ name, arguments: given })) as Output<Name>;
}

const told: string[] = [];

/** Each update replaces the one before, so it holds all that has happened here. */
export async function tellModel(sentence: string): Promise<void> {
  told.push(sentence);
  await app
    .updateModelContext({ content: [{ type: 'text', text: told.join('\n') }] })
    .catch(() => app.sendMessage({ role: 'user', content: [{ type: 'text', text: sentence }] }))
    // The model still finds it in list_candidates.
    .catch(() => {});
}

export function followTheme({ theme, styles }: McpUiHostContext = {}): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
}
