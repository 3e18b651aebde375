import { z } from 'zod';
import { MEDIA } from '@/lib/assets/media';
import { pictureModelSchema, type Model } from '@/lib/providers/catalog/model.contract';
import type { DrawRequest } from '@/lib/providers/provider';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_PROMPT_LENGTH } from '@/lib/rules/limits';
import { variableCredits } from '@/lib/rules/quote';
import { orderFields, type Input, type JobKind } from './job-kind';

const orderSchema = z.object({
  ...orderFields,
  model: pictureModelSchema,
  aspectRatio: z.string(),
  /** The last picture of the receipt is a mask for the first. */
  masked: z.boolean().optional(),
});
export type PictureOrder = z.infer<typeof orderSchema>;

const outputUsageSchema = z.object({ output_tokens: z.int().min(0) });

export function isPicture(order: { model: Model }): order is PictureOrder {
  return order.model.kind === 'picture';
}

function check({ model, prompt, aspectRatio, masked }: PictureOrder, inputs: Input[]): void {
  const labels = inputs.slice(0, masked ? -1 : undefined).map(({ label }) => label);
  if (labels.length > model.maxReferences) {
    throw new AppError(
      'too_many_references',
      `${model.id} takes at most ${model.maxReferences} reference pictures, and this needs ${labels.length}.`,
      { maxReferences: model.maxReferences, references: labels },
    );
  }
  if (masked && !model.takesMask) {
    throw new AppError('unsupported', `${model.id} takes no mask.`, {
      next: 'Leave the mask out, or choose a model with takesMask.',
    });
  }
  if (!model.sizes[aspectRatio]) {
    throw invalidField(
      'aspectRatio',
      `${model.id} does not draw ${aspectRatio}, only ${Object.keys(model.sizes).join(', ')}`,
    );
  }
  if (prompt.length > MAX_PROMPT_LENGTH) {
    throw new AppError(
      'too_large',
      `The prompt would be over the limit of ${MAX_PROMPT_LENGTH.toLocaleString('en')} characters.`,
    );
  }
}

export const picture: JobKind<PictureOrder, DrawRequest> = {
  medium: MEDIA.image,
  orderSchema,
  inputRoles: ['identity', 'style', 'layout', 'continuity', 'edit', 'mask'],
  check,
  quantities: ({ prompt }, references) => ({ prompt, references }),
  metering: {
    appliesTo: ({ model }) => Boolean(model.creditsPer1000OutputTokens),
    used: ({ prompt }, { usage }) => ({
      prompt,
      references: [],
      outputTokens: outputUsageSchema.safeParse(usage).data?.output_tokens,
    }),
  },
  // Input is taken at a US cent for a credit, as in the shipped prices.
  estimateUsd: ({ model, prompt }, references) =>
    model.estimatedCostUsd &&
    model.estimatedCostUsd + variableCredits(model, { prompt, references }) / 100,
  requestOf: ({ model, prompt, aspectRatio, masked }, attemptId, files) => ({
    attemptId,
    model,
    prompt,
    aspectRatio,
    references: masked ? files.slice(0, -1) : files,
    mask: masked ? files.at(-1) : undefined,
  }),
};
