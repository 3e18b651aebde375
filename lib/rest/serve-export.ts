import type { AssetServices } from '@/lib/assets/file-store';
import { holderOf } from '@/lib/assets/preview-links';
import { refuseDeleted } from '@/lib/exports/deleted-since';
import { lastPathSegment } from '@/lib/platform/http';
import { AppError } from '@/lib/rules/errors';
import { reachOfHolder } from './link-holder';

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
  { db, fileStore, secret }: AssetServices,
  request: Request,
): Promise<Response> {
  const id = lastPathSegment(request);
  const next = 'Export it again for a fresh link.';
  const holder = holderOf(secret, id, new URL(request.url).searchParams);
  if (!holder)
    throw new AppError('forbidden', 'This download link has expired or was altered.', { next });
  const row = await db.export.findFirst({ where: { id, status: 'ready' } });
  if (row && !(await reachOfHolder(db, holder, row.workspaceId)))
    throw new AppError('forbidden', 'This download link ended with the access of whoever got it.', {
      next,
    });
  if (row) await refuseDeleted(db, row);
  const file = row && (await fileStore.open(row));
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
