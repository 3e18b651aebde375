import { within, type Reach } from '@/lib/platform/caller';
import { AppError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { keepSweeping } from '@/lib/platform/sweep';
import type { AssetServices } from './image-store';

/** Long enough to study an import's preview. Until then an upload can be used any number of times. */
const KEEP_MS = 3600_000;

/** Holds a file in the image store, where every process finds it, until an operation names it. */
export async function storeUpload(
  { db, images }: AssetServices,
  { workspaceId, flowId }: Reach,
  content: AsyncIterable<Uint8Array>,
): Promise<{ uploadId: string; expiresAt: string }> {
  const key = { workspaceId, id: newId('upload') };
  const expiresAt = new Date(Date.now() + KEEP_MS);
  // The row comes first, so that no file is ever out of the sweep's sight.
  await db.upload.createMany({ data: { ...key, flowId, expiresAt } });
  await images.put(key, content);
  return { uploadId: key.id, expiresAt: expiresAt.toISOString() };
}

export async function readUploadedBytes(
  { db, images }: AssetServices,
  reach: Reach,
  id: string,
): Promise<Buffer> {
  const upload = await db.upload.findFirst({
    where: { ...within(reach), id, expiresAt: { gt: new Date() } },
  });
  const bytes = upload && (await images.get(upload));
  if (bytes) return bytes;
  throw new AppError('not_found', `There is no upload ${id}. One lasts for an hour.`, {
    next: 'Send the file to POST /api/v1/uploads again.',
  });
}

export async function removeExpiredUploads({ db, images }: AssetServices): Promise<void> {
  const expired = await db.upload.findMany({ where: { expiresAt: { lte: new Date() } } });
  for (const upload of expired) {
    await images.remove(upload);
    await db.upload.deleteMany({ where: { id: upload.id } });
  }
}

export function sweepUploads(services: AssetServices): Promise<void> {
  return keepSweeping(services.closing, 'uploads', () => removeExpiredUploads(services));
}
