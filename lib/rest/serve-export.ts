import type { AssetServices } from '@/lib/assets/image-store';
import { secondsLeft } from '@/lib/assets/preview-links';
import { AppError } from '@/lib/platform/errors';
import { lastPathSegment } from '@/lib/platform/http';

/** RFC 6266: the name in UTF-8, and a plain one for clients that know no better. */
function attachment(fileName: string): string {
  const encoded = encodeURIComponent(fileName).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${fileName.replace(/[^\w .-]/g, '_')}"; filename*=UTF-8''${encoded}`;
}

/** GET /api/exports/<id>, by a signed link. */
export async function serveExport(
  { db, images, secret }: AssetServices,
  request: Request,
): Promise<Response> {
  const id = lastPathSegment(request);
  const next = 'Export it again for a fresh link.';
  if (secondsLeft(secret, id, new URL(request.url).searchParams) === 0)
    throw new AppError('forbidden', 'This download link has expired or was altered.', { next });
  const row = await db.export.findFirst({ where: { id, status: 'ready' } });
  const file = row && (await images.open(row));
  if (!file) throw new AppError('not_found', `There is no export ${id}.`, { next });
  return new Response(file.stream(), {
    headers: {
      'content-type': row.mimeType,
      'content-length': String(file.size),
      'content-disposition': attachment(row.fileName),
      'cache-control': 'no-store',
    },
  });
}
