import { digestOf } from '@/lib/platform/ids';
import type { PictureModel } from '@/lib/providers/catalog/model.contract';
import type { Drawing } from '../look-purchase';
import type { PlanOptions } from './plan-generation.contract';

/** Named one by one, so that a field that models gain later does not change the stored plans. */
const MODEL_FIELDS = [
  'id',
  'label',
  'description',
  'provider',
  'providerModel',
  'mode',
  'priceCredits',
  'creditsPer1000OutputTokens',
  'inputRates',
  'maxReferences',
  'takesMask',
  'sizes',
  'quality',
  'estimatedCostUsd',
  'usdPerMillionTokens',
  'expectedSeconds',
  'timeoutSeconds',
  'deadlineMinutes',
  'asOf',
] satisfies (keyof PictureModel)[];

/** Equal for two plans that would buy the same. Stored plans hold it, so its input must not change. */
export function planDigest(options: PlanOptions, model: PictureModel, drawings: Drawing[]): string {
  const jobsToBuy = drawings.map(({ order, references }) => [
    // A shot's name is its number, which a shot added before it changes.
    {
      ...order,
      model: undefined,
      ...(order.placement?.subject.kind === 'shot' && { placement: order.placement.subject.id }),
    },
    // `role` was the name of the sentence when the first plans were stored.
    references.map(({ label, uri, guidance }) => ({ label, uri, role: guidance })),
  ]);
  const entry = Object.fromEntries(MODEL_FIELDS.map((field) => [field, model[field]]));
  return digestOf([options, entry, jobsToBuy]);
}
