import type { Platform } from '@/lib/platform/platform';

export interface ImageKey {
  workspaceId: string;
  id: string;
}

/** Up to but not including `end`. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface StoredFile {
  size: number;
  /** Call it once. */
  stream(): ReadableStream<Uint8Array>;
}

/** Files under `workspace/id`. Each is written once, appears whole or not at all, and never changes. */
export interface ImageStore {
  /** Where the files are, and where the store's id is, in words for an administrator. */
  readonly place: string;
  readonly idPlace: string;
  /** The id by which a database recognises its own store, made on first use. */
  id(): Promise<string>;
  /** Whether a studio has ever started on it. */
  hasId(): Promise<boolean>;
  /**
   * Durable once it resolves. False if the key was taken, in which case what is there stays.
   * If `approval` rejects, so does this, and the file never appears.
   */
  put(
    key: ImageKey,
    bytes: Buffer | AsyncIterable<Uint8Array>,
    approval?: Promise<unknown>,
  ): Promise<boolean>;
  get(key: ImageKey): Promise<Buffer | null>;
  /** For a file that is too large to hold: it is read as it is streamed. */
  open(key: ImageKey, range?: ByteRange): Promise<StoredFile | null>;
  remove(key: ImageKey): Promise<void>;
  freeBytes(): number;
}

export interface AssetServices extends Platform {
  images: ImageStore;
}
