import type { InputRates } from '@/lib/rules/quote';
import { pictureModelSchema, type Model, type PictureModel } from './model.contract';
import shippedModels from './shipped-models.json';

const SHIPPED = shippedModels.flatMap((one) => pictureModelSchema.safeParse(one).data ?? []);

/** The shipped rates of that model, or else of its provider, in step with its own token prices. */
function usualRates({
  provider,
  providerModel,
  usdPerMillionTokens: own,
}: PictureModel): InputRates {
  // A compatible server that bills is mostly a gateway to OpenAI's models.
  const like = provider === 'compatible' ? 'openai' : provider;
  const atProvider = SHIPPED.filter((model) => model.provider === like);
  const nearest = atProvider.find((one) => one.providerModel === providerModel) ?? atProvider[0];
  const { inputRates: rates, usdPerMillionTokens: shipped } = nearest ?? {};
  if (!rates) return { creditsPerReference: 0, creditsPer1000Tokens: 0, includedTokens: 0 };
  if (!own || !shipped) return rates;
  return {
    ...rates,
    creditsPerReference: rates.creditsPerReference * (own.imageIn / shipped.imageIn),
    creditsPer1000Tokens: rates.creditsPer1000Tokens * (own.textIn / shipped.textIn),
  };
}

/** A paid model's input is free only where an administrator has set its rates to zero. */
export function withInputRates(model: Model): Model {
  if (model.kind !== 'picture' || model.inputRates || model.estimatedCostUsd === 0) return model;
  return { ...model, inputRates: usualRates(model) };
}
