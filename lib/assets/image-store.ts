import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { keptRandomValue, readIfPresent, writeOnce } from '@/lib/platform/files';
import type { Platform } from '@/lib/platform/platform';

export interface ImageKey {
  workspaceId: string;
  id: string;
}

/** Image bytes on disk, under `workspace/assetId`. Each is written once and never changed. */
export class ImageStore {
  readonly folder: string;
  /** Holds the id by which a database recognises its own store. */
  readonly idFile: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'images');
    this.idFile = join(this.folder, 'store-id');
  }

  id(): Promise<string> {
    return keptRandomValue(this.idFile);
  }

  /** False if the key was taken, in which case what is there stays. */
  put({ workspaceId, id }: ImageKey, bytes: Buffer | AsyncIterable<Uint8Array>): Promise<boolean> {
    return writeOnce(join(this.folder, workspaceId, id), bytes);
  }

  get({ workspaceId, id }: ImageKey): Promise<Buffer | null> {
    return readIfPresent(join(this.folder, workspaceId, id));
  }

  remove({ workspaceId, id }: ImageKey): Promise<void> {
    return rm(join(this.folder, workspaceId, id), { force: true });
  }
}

export interface AssetServices extends Platform {
  images: ImageStore;
}
