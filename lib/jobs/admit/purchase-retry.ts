import { modelForRetry, type Situation } from '../recovery/rules';
import { orderOf } from '../state/job-row';
import type { Purchase } from './purchase';

/** What a retry buys: the same prompt and pictures, from today's entry of the model. */
export function retryOf(situation: Situation): Purchase {
  const { job } = situation;
  const order = orderOf(job);
  return {
    order: { ...order, model: modelForRetry(situation) ?? order.model },
    flowId: job.flowId ?? undefined,
    references: job.references.map(({ label, assetId, sha256 }) => ({
      label,
      asset: { id: assetId, sha256 },
    })),
    retryOfId: job.id,
  };
}
