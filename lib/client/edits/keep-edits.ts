import type { Viewer } from '@/lib/accounts/sessions';
import { readList, writeList } from '../tab-storage';
import type { Editor } from './editor';

/**
 * Carries the waiting edits and the undo history over a reload or a sign-in, and sends when the
 * tab comes or goes. Returns the function that stops it.
 */
export function keepEdits(editor: Editor, { userId, workspaceId }: Viewer): () => void {
  const { queue, history } = editor;
  const [queueKey, historyKey] = [
    `edits:${userId}:${workspaceId}`,
    `undo:${userId}:${workspaceId}`,
  ];
  queue.restore(readList(queueKey));
  history.restore(readList(historyKey));
  const subscriptions = [
    queue.subscribe(() => {
      if (writeList(queueKey, queue.all())) return;
      // When the storage is full, the edits matter more than the undo history.
      writeList(historyKey, []);
      writeList(queueKey, queue.all());
    }),
    history.subscribe(() => writeList(historyKey, history.all()) || writeList(historyKey, [])),
  ];

  const listening = new AbortController();
  const { signal } = listening;
  const saveAll = (): void => void editor.saveAll();
  saveAll();
  window.addEventListener('online', saveAll, { signal });
  // Phones close a tab without any other event.
  document.addEventListener('visibilitychange', saveAll, { signal });
  window.addEventListener(
    'beforeunload',
    (event) => {
      saveAll();
      // A save that was sent finishes after the page closes. An unsent edit would be lost.
      if (queue.all().some(({ isSent, failures, trouble }) => !isSent || failures || trouble))
        event.preventDefault();
    },
    { signal },
  );

  return () => {
    listening.abort();
    subscriptions.forEach((unsubscribe) => unsubscribe());
    queue.pause();
  };
}
