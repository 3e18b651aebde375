import type { Price } from '@/lib/credits/limits';
import { creditsText } from '@/lib/credits/require-credits';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_PROMPT_LENGTH } from '@/lib/rules/limits';
import { inputCredits, quote } from '@/lib/rules/quote';
import type { Asset } from '@/prisma/client/client';
import type { Order } from '../state/job-row';

/** One picture to buy. */
export interface Purchase {
  order: Order;
  flowId?: string;
  /** Series whose budgets it must fit as well, because it uses their pictures. */
  alsoCountsAgainst?: string[];
  references: { label: string; asset: Pick<Asset, 'id' | 'sha256'> }[];
  retryOfId?: string;
}

/** What a purchase weighs on the wallet, the budgets and the failure allowance. */
export function priceOf({ order, references, flowId, alsoCountsAgainst = [] }: Purchase): Price {
  const { model, prompt } = order;
  return {
    priceCredits: quote(model, { prompt, references }),
    flowIds: flowId ? [flowId, ...alsoCountsAgainst] : alsoCountsAgainst,
    isBillable: model.estimatedCostUsd > 0,
  };
}

/** What the provider is expected to bill. Input is taken at a US cent for a credit, as shipped. */
export function estimateUsd({ order: { model, prompt }, references }: Purchase): number {
  if (model.estimatedCostUsd === 0) return 0;
  return model.estimatedCostUsd + inputCredits(model, { prompt, references }) / 100;
}

export function requirePriceWithin(maxCredits: number | undefined, needed: number): void {
  if (maxCredits === undefined || needed <= maxCredits) return;
  throw new AppError(
    'price_changed',
    `This costs ${creditsText(needed)}, and at most ${maxCredits.toLocaleString('en')} may be spent on it. Nothing was bought.`,
    { needed, maxCredits },
  );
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
