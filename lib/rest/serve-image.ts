import { authenticate } from '@/lib/accounts/authenticate';
import { requireScope } from '@/lib/accounts/authorize';
import { assetsWithin, assetUri, erasedPicture, readVerified } from '@/lib/assets/assets';
import type { AssetServices } from '@/lib/assets/image-store';
import { secondsLeft } from '@/lib/assets/preview-links';
import { thumbnail } from '@/lib/assets/thumbnails';
import type { Reach } from '@/lib/platform/caller';
import { AppError, invalidField } from '@/lib/platform/errors';
import { lastPathSegment } from '@/lib/platform/http';

const YEAR_SECONDS = 365 * 24 * 3600;

/** A signed link opens its one picture. Without one, a caller sees their own workspace's. */
async function access(
  services: AssetServices,
  request: Request,
  id: string,
): Promise<{ reach?: Reach; maxAge: number }> {
  const query = new URL(request.url).searchParams;
  if (!query.has('signature')) {
    const caller = await authenticate(services, request);
    requireScope(caller, 'read');
    return { reach: caller, maxAge: YEAR_SECONDS };
  }
  const maxAge = secondsLeft(services.secret, id, query);
  if (maxAge > 0) return { maxAge };
  throw new AppError('forbidden', 'This preview link has expired or was altered.', {
    next: 'Read the job or the candidate again for a fresh link.',
  });
}

/** GET /api/images/<id>, with `w` for a thumbnail. */
export async function serveImage(services: AssetServices, request: Request): Promise<Response> {
  const id = lastPathSegment(request);
  const { reach, maxAge } = await access(services, request, id);
  const asset = await services.db.asset.findFirst({
    where: { id, kind: 'image', ...(reach && assetsWithin(reach)) },
  });
  if (!asset) throw new AppError('not_found', `There is no picture ${id}.`);
  if (asset.collectedAt) throw erasedPicture(assetUri(id));
  // Its team can still look at it, to bring it back. Whoever was sent a link cannot.
  if (asset.deletedAt && !reach) throw new AppError('not_found', `The picture ${id} was deleted.`);

  const width = new URL(request.url).searchParams.get('w');
  if (width !== null && !/^[1-9]\d*$/.test(width))
    throw invalidField('w', 'must be a width in pixels');
  const bytes = width
    ? await thumbnail(services, asset, Number(width))
    : await readVerified(services.images, asset);
  const mimeType = width ? 'image/webp' : asset.mimeType;
  return new Response(new Uint8Array(bytes), {
    headers: {
      'content-type': mimeType,
      'content-length': String(bytes.length),
      'content-disposition': `inline; filename="${id}.${mimeType.replace('image/', '')}"`,
      'cache-control': `private, max-age=${maxAge}, immutable`,
    },
  });
}
