import { AppError, invalidField } from '@/lib/platform/errors';
import { MAX_PROMPT_LENGTH } from '@/lib/platform/limits';
import type { Asset } from '@/prisma/client/client';
import type { Order } from './job-row';

/** One picture to buy. */
export interface Purchase {
  order: Order;
  flowId?: string;
  references: { label: string; asset: Pick<Asset, 'id' | 'sha256'> }[];
  retryOfId?: string;
}

/** Whether the model can draw it as asked. Nothing is ever cut to fit. */
export function checkPurchase({ order, references }: Purchase): void {
  const { model, prompt, aspectRatio, masked } = order;
  const labels = references.slice(0, masked ? -1 : undefined).map(({ label }) => label);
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
