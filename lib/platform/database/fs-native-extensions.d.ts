// Pinned to 1.5.1, which ships no types: 1.6.0 crashes Node 20 when it loads.
declare module 'fs-native-extensions' {
  export function tryLock(descriptor: number, options?: { shared: boolean }): boolean;
}
