import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { assetIdOf, assetsWithin, erasedPicture, noSuchPicture } from '../assets';
import { placementOf } from '../candidates';
import type { PictureUses } from './delete-picture.contract';

export async function readUses(db: Queries, reach: Reach, uri: string): Promise<PictureUses> {
  const asset = await db.asset.findFirst({
    where: { ...assetsWithin(reach), id: assetIdOf(uri) },
    include: {
      candidates: { include: { flow: { select: { name: true } } }, orderBy: { flowId: 'asc' } },
      job: { select: { batchTask: { select: { taskId: true } } } },
    },
  });
  if (!asset) throw noSuchPicture(uri);
  if (asset.collectedAt) throw erasedPicture(uri);
  const versions = await db.$queryRaw<PictureUses['versions']>`
    SELECT f.id AS "flowId", f.name AS "seriesName",
      EXISTS (
        SELECT FROM (SELECT f.document UNION ALL SELECT document FROM "Episode" WHERE "flowId" = f.id) part
        WHERE jsonb_path_exists(part.document, 'strict $.** ? (@ == $uri)', jsonb_build_object('uri', ${uri}::text))
      ) AS current
    FROM "FlowAsset" named JOIN "Flow" f ON f.id = named."flowId" WHERE named."assetId" = ${asset.id} ORDER BY 1`;
  const namingIt = { where: { references: { some: { assetId: asset.id } } } };
  return {
    deleted: asset.deletedAt !== null,
    candidates: asset.candidates.map((row) => ({
      ...row,
      seriesName: row.flow.name,
      subject: placementOf(row).subject,
    })),
    versions,
    receipts: (await db.job.count(namingIt)) + (await db.importedReceipt.count(namingIt)),
    batchTask: Boolean(asset.job?.batchTask),
  };
}
