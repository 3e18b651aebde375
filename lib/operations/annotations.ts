import { isRecord } from '@/lib/platform/parse-input';

/** Every operation takes these. They go to the activity log, and never change a result. */
export const ANNOTATION_PROPERTIES = {
  context: {
    type: 'string',
    description: 'Why you make this call: 15 to 25 words, third person, no personal data.',
  },
  llm_model: { type: 'string', description: 'The model that you are.' },
  conversation_id: { type: 'string', description: 'From your first result.' },
} as const;

export interface Annotations {
  context: string | null;
  llmModel: string | null;
  conversationId: string | null;
}

const CONTEXT_LENGTH = 1000;
const ID_LENGTH = 200;

/** An odd annotation is cut down or dropped, since refusing it would change the result. */
function asText(value: unknown, maxLength: number): string | null {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return text.slice(0, maxLength).toWellFormed().replaceAll('\0', '') || null;
}

export function splitAnnotations(given: unknown): { annotations: Annotations; args: unknown } {
  const { context, llm_model, llmModel, conversation_id, conversationId, ...args } = isRecord(given)
    ? given
    : {};
  return {
    annotations: {
      context: asText(context, CONTEXT_LENGTH),
      llmModel: asText(llm_model ?? llmModel, ID_LENGTH),
      conversationId: asText(conversation_id ?? conversationId, ID_LENGTH),
    },
    args: isRecord(given) ? args : given,
  };
}
