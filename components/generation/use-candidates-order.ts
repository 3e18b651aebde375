import type { UseQueryResult } from '@tanstack/react-query';
import type { OutputOf } from '@/lib/client/call';
import type { Order } from '@/lib/client/purchases';
import { subjectOf, type AnySitting } from '@/lib/client/sittings';
import { useOperation } from '@/lib/client/use-operation';
import { withWishes, type Brief, type Wishes } from '@/lib/rules/drawing';
import { quote } from '@/lib/rules/quote';
import type { Drawing } from './use-drawing-choice';
import { targetOf } from './use-purchase';

/** Its `nextDrawing` is what would be sent for this look or shot now. */
export function useNextDrawing(sitting: AnySitting): UseQueryResult<OutputOf<'list_candidates'>> {
  return useOperation('list_candidates', {
    seriesId: sitting.flow.flowId,
    subject: subjectOf(sitting),
    limit: 1,
  });
}

/** What a button would buy. Until `brief` is read, its price is zero where that depends on it. */
export function useCandidatesOrder(
  sitting: AnySitting,
  { models, count }: Drawing,
  wishes: Pick<Wishes, 'prompt' | 'like'>,
): { order: Order; brief: Brief } {
  const usual = useNextDrawing(sitting).data?.nextDrawing;
  const brief = withWishes(usual ?? { prompt: '', references: [] }, wishes);
  const isPriced = usual !== undefined || models.every(({ inputRates }) => !inputRates);
  const target = targetOf(sitting);
  return {
    brief,
    order: {
      ...target,
      priceCredits: isPriced ? count * models.reduce((sum, one) => sum + quote(one, brief), 0) : 0,
      operation: 'create_candidates',
      input: {
        ...wishes,
        seriesId: target.seriesId,
        subject: subjectOf(sitting),
        count,
        models: models.map(({ id }) => id),
      },
    },
  };
}
