import { logError } from '@/lib/platform/log';

/** A terminal sends Ctrl-C to npm and to us, and npm passes its own on. That is one request. */
const SAME_REQUEST_MS = 1000;
const PARENT_CHECK_MS = 250;

export const STOPPING =
  'Stopping once the open provider calls have finished. Ask again to stop at once.';

/** Resolves when the process is asked to stop. Asking a second time ends it at once. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let firstAskedAt: number | undefined;
    const ask = (): void => {
      firstAskedAt ??= Date.now();
      if (Date.now() - firstAskedAt > SAME_REQUEST_MS) process.exit(1);
      resolve();
    };
    process.on('SIGTERM', ask).on('SIGINT', ask);
    // A closing terminal may send several hang-ups, which must not count as a second request.
    process.on('SIGHUP', () => resolve());
    // Exiting on an unhandled error would lose the paid replies that are on their way.
    process.on('unhandledRejection', (error) => logError('Unhandled rejection', error));
    // Whoever reads our output may go first, and that must not cut a drain short.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

    // npm runs us through a shell, which a SIGTERM ends without passing it on.
    if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) {
      const parent = process.ppid;
      setInterval(() => process.ppid !== parent && resolve(), PARENT_CHECK_MS).unref();
    }
  });
}
