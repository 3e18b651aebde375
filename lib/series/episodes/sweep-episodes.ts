import type { Platform } from '@/lib/platform/platform';
import { keepSweeping } from '@/lib/platform/sweep';
import { indexAllPending } from './episode-search';
import { removeAbandonedStaging } from './staged-rows';

/** Clears up after a large write that was cut short. */
export function sweepEpisodes({ db, closing }: Platform): void {
  void keepSweeping(closing, 'unfinished writes of episodes', async () => {
    await removeAbandonedStaging(db);
    await indexAllPending(db);
  });
}
