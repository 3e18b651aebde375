import { useQueryClient } from '@tanstack/react-query';
import { toast } from 'sonner';
import type { Flow } from '@/lib/flows/flow.contract';
import { changeSetIdOf } from '@/lib/flows/versions/list-versions.contract';
import { call } from './call';
import { explain } from './failures';
import { leftSentence } from './history-words';
import { refresh } from './query-client';

/** Long enough to notice a mistake. After that, History has the same button. */
const OFFER_MS = 10_000;

/**
 * Says what a removal did, in a toast whose Undo brings the entry back under its own id, and so
 * with its candidates. `saved` is what the save answered. It works after the caller has unmounted.
 */
export function useOfferUndo(): (message: string, saved: Flow) => void {
  const client = useQueryClient();
  return (message, { flowId, version }) => {
    async function undo(): Promise<void> {
      try {
        const changeSetId = changeSetIdOf(flowId, version);
        const { left } = await call('restore_version', { flowId, changeSetId });
        await refresh(client);
        if (left.length > 0) toast(left.map(leftSentence).join(' '), { duration: OFFER_MS });
      } catch (error) {
        offer(explain(error));
      }
    }
    function offer(text: string): void {
      toast(text, { duration: OFFER_MS, action: { label: 'Undo', onClick: () => void undo() } });
    }
    offer(message);
  };
}
