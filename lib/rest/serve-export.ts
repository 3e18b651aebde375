import { create as contentDisposition } from 'content-disposition';
import type { AssetServices } from '@/lib/assets/file-store';
import { holderOf } from '@/lib/assets/preview-links';
import { refuseDeleted } from '@/lib/exports/deleted-since';
import { lastPathSegment } from '@/lib/platform/http';
import { AppError } from '@/lib/rules/errors';
import { accessOfHolder } from './signed-links';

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
  if (row && !(await accessOfHolder(db, holder, row.workspaceId)))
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
      'content-disposition': contentDisposition(row.fileName, {
        // For clients that read no UTF-8 name. The library's own has question marks, which Windows forbids.
        fallback: row.fileName.replace(/[^\w .-]/g, '_'),
      }),
      'cache-control': 'no-store',
    },
  });
}
