import type { Price } from '@/lib/credits/limits';
import { creditsText } from '@/lib/credits/require-credits';
import type { Model } from '@/lib/providers/catalog/model.contract';
import { AppError } from '@/lib/rules/errors';
import { quoteNames } from '@/lib/rules/names';
import { quote } from '@/lib/rules/quote';
import type { Asset } from '@/prisma/client/client';
import type { Input } from '../kinds/job-kind';
import { kindOf, type Order } from '../kinds/kinds';

/** One job to buy. */
export interface Purchase {
  order: Order;
  flowId?: string;
  /** Series whose budgets it must fit as well, because it uses their files. */
  alsoCountsAgainst?: string[];
  references: (Input & { asset: Pick<Asset, 'id' | 'sha256'> })[];
  retryOfId?: string;
}

/** A file that is given with no more said shows what something looks like. */
export const DEFAULT_ROLE = 'identity';

/** What a purchase weighs on the wallet, the budgets and the failure allowance. */
export function priceOf({ order, references, flowId, alsoCountsAgainst = [] }: Purchase): Price {
  const { model } = order;
  return {
    priceCredits: quote(model, kindOf(model).quantities(order, references)),
    flowIds: flowId ? [flowId, ...alsoCountsAgainst] : alsoCountsAgainst,
    isBillable: model.estimatedCostUsd > 0,
  };
}

export function requirePriceWithin(maxCredits: number | undefined, needed: number): void {
  if (maxCredits === undefined || needed <= maxCredits) return;
  throw new AppError(
    'price_changed',
    `This costs ${creditsText(needed)}, and at most ${maxCredits.toLocaleString('en')} may be spent on it. Nothing was bought.`,
    { needed, maxCredits },
  );
}

/** The files that the model would ignore. */
export function inOtherRoles(model: Model, references: Input[]): Input[] {
  const honoured = model.inputRoles ?? kindOf(model).inputRoles;
  return references.filter(({ role = DEFAULT_ROLE }) => !honoured.includes(role));
}

/** Throws unless the model can do it as asked, with each of its files. */
export function checkPurchase({ order, references }: { order: Order; references: Input[] }): void {
  const { model } = order;
  kindOf(model).check(order, references);
  const refused = inOtherRoles(model, references);
  if (refused.length === 0) return;
  const roles = [...new Set(refused.map(({ role = DEFAULT_ROLE }) => role))];
  const labels = refused.map(({ label }) => label);
  throw new AppError(
    'unsupported',
    `${model.id} takes no file for ${roles.join(' or ')}, and would ignore ${quoteNames(labels)}.`,
    { references: labels, next: 'Leave those out, or choose a model whose inputRoles has them.' },
  );
}
