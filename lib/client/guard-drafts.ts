import type { Viewer } from '@/lib/accounts/sessions';
import { isStuck, type Draft, type Drafts } from './drafts';
import type { EpisodeEdits } from './episodes/episode-edits';
import { readList, writeList } from './tab-storage';

/** Carries a person's unsaved text over a reload or a sign-in. Returns the function that stops it. */
export function guardDrafts(drafts: Drafts, { userId, workspaceId }: Viewer): () => void {
  const storageKey = `drafts:${userId}:${workspaceId}`;
  const unsaved = (): Draft[] => drafts.all().filter(({ state }) => state.is !== 'saved');
  drafts.restore(readList(storageKey));
  const unsubscribe = drafts.subscribe(() => writeList(storageKey, unsaved()));

  const listening = new AbortController();
  const { signal } = listening;
  const saveAll = (): void => void drafts.saveAll();
  window.addEventListener('online', saveAll, { signal });
  // Phones close a tab without any other event.
  document.addEventListener('visibilitychange', saveAll, { signal });
  window.addEventListener(
    'beforeunload',
    (event) => {
      saveAll();
      // A save that has left outlives the page. Any other text would go with a closed tab.
      if (unsaved().some((draft) => isStuck(draft) || draft.sent?.text !== draft.text)) {
        event.preventDefault();
      }
    },
    { signal },
  );

  return () => {
    listening.abort();
    unsubscribe();
    drafts.pause();
  };
}

/** Asks before a tab closes on changes to a board. Returns the function that stops it. */
export function guardEdits(edits: EpisodeEdits): () => void {
  function onLeave(event: Event): void {
    if (edits.all().length > 0) event.preventDefault();
  }
  window.addEventListener('beforeunload', onLeave);
  return () => window.removeEventListener('beforeunload', onLeave);
}
