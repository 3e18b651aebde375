import type { AssetServices } from '@/lib/assets/image-store';
import { thumbnail } from '@/lib/assets/thumbnails';
import { AppError } from '@/lib/platform/errors';
import { jsonResponse, readJson } from '@/lib/platform/http';
import { MAX_FORM_BYTES } from '@/lib/platform/limits';
import { parseInput } from '@/lib/platform/parse-input';
import { feedbackSchema } from '@/lib/reviews/client-review.contract';
import { giveFeedback } from '@/lib/reviews/give-feedback';
import { findOpenLink, pictureAt, presentReview, deadLink } from '@/lib/reviews/open-link';

/** GET and POST /api/reviews/<token>, and GET /api/reviews/<token>/<position> with `w`. */
export async function serveReview(services: AssetServices, request: Request): Promise<Response> {
  const { db } = services;
  const { pathname, searchParams } = new URL(request.url);
  const [token = '', position] = pathname.split('/').slice(3);
  const link = await findOpenLink(db, token);
  if (!link) throw deadLink();

  if (request.method === 'POST')
    await giveFeedback(
      services,
      link,
      parseInput(feedbackSchema, await readJson(request, MAX_FORM_BYTES)),
    );
  if (request.method === 'POST' || position === undefined)
    return jsonResponse(await presentReview(db, link));

  const asset = await db.asset.findUnique({
    where: { id: pictureAt(link, Number(position)).assetId, deletedAt: null },
  });
  if (!asset) throw new AppError('not_found', 'This picture is no longer there.');
  // Never the stored file, whose metadata and name are not part of the shortlist.
  const bytes = await thumbnail(services, asset, Number(searchParams.get('w')) || Infinity);
  return new Response(new Uint8Array(bytes), {
    headers: { 'content-type': 'image/webp', 'cache-control': 'no-store' },
  });
}
