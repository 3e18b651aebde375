import { z } from 'zod';
import { MEDIA } from '@/lib/assets/media';
import { speechModelSchema } from '@/lib/providers/catalog/model.contract';
import type { SpeechRequest } from '@/lib/providers/provider';
import { AppError, invalidField } from '@/lib/rules/errors';
import { quoteNames } from '@/lib/rules/names';
import { longestSpeechMs, type Quantities } from '@/lib/rules/quote';
import { orderFields, type JobKind, type Use } from './job-kind';

const orderSchema = z.object({ ...orderFields, model: speechModelSchema, voiceId: z.string() });
export type SpeechOrder = z.infer<typeof orderSchema>;

function check({ model, prompt, voiceId }: SpeechOrder): void {
  const voices = model.voices.map(({ id }) => id);
  if (voices.length > 0 && !voices.includes(voiceId)) {
    throw invalidField(
      'voiceId',
      `${model.id} has no voice "${voiceId}"`,
      `Choose one of ${quoteNames(voices)}.`,
    );
  }
  if (prompt.length > model.maxCharacters) {
    const [most, given] = [model.maxCharacters, prompt.length].map((n) => n.toLocaleString('en'));
    throw new AppError(
      'too_large',
      `${model.id} speaks at most ${most} characters at once, and this text has ${given}.`,
      { next: 'Split the text, and buy a take of each part.' },
    );
  }
}

/** A take whose file tells no length counts as long as it could be. */
function quantities({ prompt }: SpeechOrder, { durationMs }: Use = {}): Quantities {
  return { prompt, references: [], durationMs: durationMs ?? longestSpeechMs(prompt) };
}

export const speech: JobKind<SpeechOrder, SpeechRequest> = {
  medium: MEDIA.audio,
  orderSchema,
  inputRoles: [],
  check,
  quantities: (order) => quantities(order),
  metering: { appliesTo: ({ model }) => Boolean(model.creditsPerMinute), used: quantities },
  estimateUsd: ({ model, prompt }) => (model.estimatedCostUsd * prompt.length) / 1000,
  requestOf: ({ model, prompt, voiceId }, attemptId) => ({ attemptId, model, prompt, voiceId }),
};
