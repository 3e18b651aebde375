/**
 * For the tests' processes. With every core busy, optimising PGlite's WebAssembly and sharing
 * garbage collection among threads cost more than they save.
 */
export const QUICK_V8_FLAGS = [
  '--liftoff-only',
  '--single-threaded-gc',
  '--min-semi-space-size=16',
];
