import type { UseQueryResult } from '@tanstack/react-query';
import type { OutputOf } from '@/lib/client/call';
import { subjectOf, type DrawTarget } from '@/lib/client/draw-target';
import type { Order } from '@/lib/client/purchases';
import { useOperation } from '@/lib/client/use-operation';
import { withWishes, type Brief, type Wishes } from '@/lib/rules/drawing';
import { quote } from '@/lib/rules/quote';
import type { Drawing } from './use-drawing-choice';
import { orderTargetOf } from './use-purchase';

/** A query whose `nextDrawing` is the prompt and references that would be sent now. */
export function useNextDrawing(target: DrawTarget): UseQueryResult<OutputOf<'list_candidates'>> {
  return useOperation('list_candidates', {
    seriesId: target.flow.flowId,
    subject: subjectOf(target),
    limit: 1,
  });
}

/** What a button would buy. Until `brief` is read, its price is zero where that depends on it. */
export function useCandidatesOrder(
  target: DrawTarget,
  { models, count }: Drawing,
  wishes: Pick<Wishes, 'prompt' | 'like'>,
): { order: Order; brief: Brief } {
  const usual = useNextDrawing(target).data?.nextDrawing;
  const brief = withWishes(usual ?? { prompt: '', references: [] }, wishes);
  const isPriced = usual !== undefined || models.every(({ inputRates }) => !inputRates);
  const orderTarget = orderTargetOf(target);
  return {
    brief,
    order: {
      ...orderTarget,
      priceCredits: isPriced ? count * models.reduce((sum, one) => sum + quote(one, brief), 0) : 0,
      operation: 'create_candidates',
      input: {
        ...wishes,
        seriesId: orderTarget.seriesId,
        subject: subjectOf(target),
        count,
        models: models.map(({ id }) => id),
      },
    },
  };
}
