import { assetsWithin, deletedPicture, readVerified } from '@/lib/assets/assets';
import type { AssetServices } from '@/lib/assets/file-store';
import { thumbnail } from '@/lib/assets/thumbnails';
import { lastPathSegment } from '@/lib/platform/http';
import { AppError, invalidField } from '@/lib/rules/errors';
import { viewerOf } from './signed-links';

const YEAR_SECONDS = 365 * 24 * 3600;

/** GET /api/images/<id>, with `w` for a thumbnail. */
export async function serveImage(services: AssetServices, request: Request): Promise<Response> {
  const id = lastPathSegment(request);
  const { access, isSignedIn } = await viewerOf(services, request, id);
  const asset = await services.db.asset.findFirst({ where: { id, ...assetsWithin(access) } });
  if (!asset) throw new AppError('not_found', `There is no picture ${id}.`);
  // A signed-in member can see a deleted picture, to bring it back. No key or link can.
  if (asset.collectedAt || (asset.deletedAt && !isSignedIn)) throw deletedPicture(asset);

  const width = new URL(request.url).searchParams.get('w');
  if (width !== null && !/^[1-9]\d*$/.test(width))
    throw invalidField('w', 'must be a width in pixels');
  // A member's browser caches, since a board shows hundreds. Other clients revalidate each time, so
  // that they lose the picture when their access ends.
  const caching = {
    'cache-control': asset.deletedAt
      ? 'no-store'
      : `private, ${isSignedIn ? `max-age=${YEAR_SECONDS}, immutable` : 'no-cache'}`,
    etag: `"${asset.sha256}"`,
  };
  if (request.headers.get('if-none-match') === caching.etag)
    return new Response(null, { status: 304, headers: caching });

  const bytes = width
    ? await thumbnail(services, asset, Number(width))
    : await readVerified(services.fileStore, asset);
  const mimeType = width ? 'image/webp' : asset.mimeType;
  return new Response(new Uint8Array(bytes), {
    headers: {
      ...caching,
      'content-type': mimeType,
      'content-length': String(bytes.length),
      'content-disposition': `inline; filename="${id}.${mimeType.replace('image/', '')}"`,
    },
  });
}
