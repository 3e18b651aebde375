import { useQueryClient, type QueryClient } from '@tanstack/react-query';
import { toast } from 'sonner';
import { call } from './call';
import { explain } from './failures';
import { leftSentence } from './history-words';
import { refresh } from './query-client';

/** Long enough to notice a mistake. After that, History has the same button. */
const OFFER_MS = 10_000;

/** A version of a series, or of one of its episodes. */
export interface Versioned {
  flowId: string;
  episodeId?: string;
  version: number;
}

/** Undoes the one save that made a version, and says what had to stay. False if nothing changed. */
export async function undoVersion(
  client: QueryClient,
  { flowId, episodeId, version }: Versioned,
): Promise<boolean> {
  const { left, changed } = await call('restore_version', {
    flowId,
    episodeId,
    undoVersion: version,
  });
  await refresh(client);
  if (left.length > 0) toast(left.map(leftSentence).join(' '), { duration: OFFER_MS });
  return changed;
}

/** Says what was done, in a toast with an Undo that is offered again if it fails. */
export function offerUndo(message: string, undo: () => Promise<unknown>, id?: string): void {
  const onClick = (): void =>
    void undo().catch((error: unknown) => offerUndo(explain(error), undo));
  toast(message, { id, duration: OFFER_MS, action: { label: 'Undo', onClick } });
}

/**
 * For a removal, whose Undo brings the entry back under its own id, and so with its candidates.
 * `saved` is what the save answered. It works after the caller has unmounted.
 */
export function useOfferUndo(): (message: string, saved: Versioned, id?: string) => void {
  const client = useQueryClient();
  return (message, saved, id) => offerUndo(message, () => undoVersion(client, saved), id);
}
