import type { ServerContext } from '@modelcontextprotocol/server';
import type { Call } from '@/lib/platform/caller';

/** Often enough for a client that restarts a short time-out at each notification. */
const HEARTBEAT_MS = 2000;
/** After this many notifications, the bar is half way to the next picture. */
const HALF_WAY_BEATS = 10;

interface Progress {
  update: Call['onProgress'];
  stop(): void;
}

/** Keeps a client that asked for progress informed, for as long as its call waits. */
export function reportProgress({ _meta, notify }: ServerContext['mcpReq']): Progress | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let done = 0;
  let total: number | undefined;
  let message = 'Still working.';
  let beats = 0;

  function send(): void {
    // The protocol wants a larger number each time, also while no picture has come.
    const progress = done + beats / (beats + HALF_WAY_BEATS);
    if (progress > (total ?? Infinity)) return;
    beats += 1;
    const params = { progressToken, progress, total, message };
    // A client that has gone hears nothing, and its jobs go on.
    notify({ method: 'notifications/progress', params }).catch(() => {});
  }

  const timer = setInterval(send, HEARTBEAT_MS);
  return {
    update(...now) {
      if (now[0] <= done && total !== undefined) return;
      if (now[0] > done) beats = 0;
      [done, total, message] = now;
      send();
    },
    stop: () => clearInterval(timer),
  };
}
