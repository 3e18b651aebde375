import type { StudioEvent } from '@/lib/rules/studio-event';
import { retryDelayMs } from './failures';

interface StreamListener {
  /** Events from before this moment were missed. */
  onOpen(): void;
  onEvent(event: StudioEvent): void;
  onDrop(failures: number): void;
}

/**
 * Listens to the workspace while this tab is visible: HTTP/1.1 allows six connections to a host,
 * and hidden tabs would use them all. Returns the function that stops it.
 */
export function listenToStudio(listener: StreamListener): () => void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function close(): void {
    clearTimeout(timer);
    source?.close();
  }

  function reopen(): void {
    close();
    if (document.hidden) return;
    source = new EventSource('/api/events');
    source.onopen = () => {
      failures = 0;
      listener.onOpen();
    };
    source.onmessage = ({ data }: MessageEvent<string>) => listener.onEvent(JSON.parse(data));
    // EventSource gives up for good on an HTTP error, such as a proxy's 502 during a restart.
    source.onerror = () => {
      close();
      timer = setTimeout(reopen, retryDelayMs(failures));
      listener.onDrop(++failures);
    };
  }

  reopen();
  document.addEventListener('visibilitychange', reopen);
  window.addEventListener('online', reopen);
  return () => {
    close();
    document.removeEventListener('visibilitychange', reopen);
    window.removeEventListener('online', reopen);
  };
}
