import type { Settings } from '@/lib/platform/settings';
import { DiskStore } from './disk-store';
import type { FileStore } from './file-store';

/** The AWS SDK is loaded on demand, so that a studio on a disk never pays for it. */
export async function openFileStore(settings: Settings): Promise<FileStore> {
  if (!settings.S3_BUCKET) return new DiskStore(settings.FLOW_STUDIO_DATA_DIR);
  return new (await import('./s3-store')).S3Store(settings.S3_BUCKET, settings);
}
