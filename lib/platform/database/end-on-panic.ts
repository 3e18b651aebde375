/** A continued line starts with a tab, so a logged value cannot pass for one of these. */
const LAST_WORDS = /^[\d-]+ [\d:.]+ \S+ \[\d+\] (?:PANIC|FATAL): +(.*)/;

interface Hooks {
  printErr(line: string): void;
  onAbort(reason: unknown): void;
}

/**
 * PostgreSQL ends its process when it cannot write its log. PGlite swallows that, and then spins
 * for ever without returning, deaf even to SIGTERM. So these hooks end the process on the spot.
 * The write was never acknowledged, and the next start recovers as it does from any crash.
 */
export function endOnPanic(folder: string, printErr?: (line: string) => void): Hooks {
  const end = (reason: string): never => {
    console.error(
      `The database in ${folder} had to stop (${reason}): make sure that its disk works and has free space, and start Flow Studio again.`,
    );
    process.exit(1);
  };
  return {
    printErr(line) {
      const reason = LAST_WORDS.exec(line)?.[1];
      if (reason) end(reason);
      printErr?.(line);
    },
    onAbort: (reason) => end(String(reason || 'it aborted')),
  };
}
