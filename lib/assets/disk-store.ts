import { existsSync, openAsBlob } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { freeBytes, keptRandomValue, readIfPresent, writeOnce } from '@/lib/platform/files';
import type { ByteRange, ImageKey, ImageStore, StoredFile } from './image-store';

export class DiskStore implements ImageStore {
  readonly folder: string;
  readonly idPlace: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'images');
    this.idPlace = join(this.folder, 'store-id');
  }

  get place(): string {
    return this.folder;
  }

  id(): Promise<string> {
    return keptRandomValue(this.idPlace);
  }

  async hasId(): Promise<boolean> {
    return existsSync(this.idPlace);
  }

  put(
    key: ImageKey,
    bytes: Buffer | AsyncIterable<Uint8Array>,
    approval?: Promise<unknown>,
  ): Promise<boolean> {
    return writeOnce(this.#path(key), bytes, approval);
  }

  get(key: ImageKey): Promise<Buffer | null> {
    return readIfPresent(this.#path(key));
  }

  async open(key: ImageKey, range?: ByteRange): Promise<StoredFile | null> {
    if (!existsSync(this.#path(key))) return null;
    const file = await openAsBlob(this.#path(key));
    return range ? file.slice(range.start, range.end) : file;
  }

  remove(key: ImageKey): Promise<void> {
    return rm(this.#path(key), { force: true });
  }

  freeBytes(): number {
    return freeBytes(this.folder);
  }

  #path({ workspaceId, id }: ImageKey): string {
    return join(this.folder, workspaceId, id);
  }
}
