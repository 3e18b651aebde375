import { join } from 'node:path';
import sharp from 'sharp';
import { readIfPresent, writeOnce } from '@/lib/platform/files';
import { logError } from '@/lib/platform/log';
import type { Asset } from '@/prisma/client/client';
import { readVerified } from './assets';
import type { AssetServices } from './image-store';

/** A few fixed widths, so that no caller can fill the disk with sizes. */
const WIDTHS = [160, 320, 640];
const LARGEST_WIDTH = 1280;

/** A WebP at least `wantedWidth` wide, made on first use. The cache can be deleted at any time. */
export async function thumbnail(
  { images, settings }: AssetServices,
  asset: Asset,
  wantedWidth: number,
): Promise<Buffer> {
  const width = WIDTHS.find((fixed) => fixed >= wantedWidth) ?? LARGEST_WIDTH;
  const path = join(
    settings.FLOW_STUDIO_DATA_DIR,
    'thumbnails',
    asset.workspaceId,
    `${asset.id}-${width}.webp`,
  );
  const cached = await readIfPresent(path);
  if (cached) return cached;
  const made = await sharp(await readVerified(images, asset), { failOn: 'error' })
    .autoOrient()
    // The height keeps a very tall picture within what WebP can hold.
    .resize({ width, height: width * 8, fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 86, effort: 2 })
    .toBuffer();
  await writeOnce(path, made).catch((error: unknown) =>
    logError('A thumbnail was not cached', error),
  );
  return made;
}
