import type { ErrorBody } from '@/lib/rules/errors';
import { creditsText } from './subjects';

export interface Notice {
  text: string;
  isProblem?: boolean;
  /** It is about the call that opened the picker, and so comes before the pictures. */
  leads?: boolean;
  /** A 402, for which more credits can be asked. */
  shortfall?: ErrorBody;
  link?: { label: string; url: string };
}

export function noticeOf(refusal: ErrorBody, leads: boolean): Notice {
  const { code, status, message, budgetId, topUpUrl } = refusal;
  const canBeRaised = code === 'insufficient_credits' || budgetId !== undefined;
  return {
    text:
      code === 'price_changed'
        ? `The price is now ${creditsText(Number(refusal.needed))}. Nothing was bought.`
        : message,
    isProblem: true,
    leads,
    shortfall: canBeRaised ? refusal : undefined,
    link: status === 402 ? { label: 'Open credits', url: String(topUpUrl) } : undefined,
  };
}
