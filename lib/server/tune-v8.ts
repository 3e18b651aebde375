import { setFlagsFromString } from 'node:v8';

/** Call it before any WebAssembly is compiled, and so before the database is opened. */
export function tuneV8(): void {
  // V8 lets an idle process's heap grow by a tenth, and counts buffers against that. One picture
  // would set off a full garbage collection, which takes longer than all other work on it.
  setFlagsFromString('--heap-growing-percent=100');
  // By default V8 optimises hundreds of PGlite's and Prisma's functions during the start, and the
  // allocator keeps the compiler's 90 MB. With this, it optimises only what real work keeps busy.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
}
