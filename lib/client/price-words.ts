import type { Prices } from '@/lib/rules/quote';
import { countOf } from './format';

/** What a model's input adds to its price, if anything. */
export function inputPriceOf({ inputRates: rates }: Prices): string | undefined {
  const each = rates?.creditsPerReference.toLocaleString('en', { maximumSignificantDigits: 2 });
  const extras = [
    rates?.creditsPerReference && `about ${each} for each reference`,
    rates?.creditsPer1000Tokens && 'more for a long prompt',
  ].filter(Boolean);
  return extras.length > 0 ? `Plus ${extras.join(', and ')}.` : undefined;
}

/** The price of a result, with the rates of its text and its length. */
export function basePriceOf(prices: Prices): string {
  const { priceCredits, creditsPer1000Characters: perText, creditsPerMinute: perMinute } = prices;
  const parts = [
    priceCredits &&
      `${prices.creditsPer1000OutputTokens ? 'Up to ' : ''}${countOf(priceCredits, 'credit')}`,
    perText && `${countOf(perText, 'credit')} per 1,000 characters`,
    perMinute && `${countOf(perMinute, 'credit')} a minute`,
  ];
  return parts.filter(Boolean).join(' + ') || 'Free';
}
