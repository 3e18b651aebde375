import { requireAssets } from '@/lib/assets/assets';
import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Asset } from '@/prisma/client/client';
import { holdsPictures, locateEntries, type Node, type Shape } from './document-shape';

function picturesIn(shape: Shape, document: Node): Set<string> {
  const entries = [...locateEntries(shape, document).values()].map(({ entry }) => entry);
  const uris = [document, ...entries]
    .flatMap((node) => Object.entries(node))
    .flatMap(([field, value]): unknown => (holdsPictures(field) ? value : []));
  return new Set(uris.filter((uri): uri is string => typeof uri === 'string' && uri !== ''));
}

/** The pictures that `edited` names and `current` does not. The caller must be able to see each. */
export async function requireNewPictures(
  tx: Queries,
  reach: Reach,
  shape: Shape,
  current: Node,
  edited: Node,
): Promise<Asset[]> {
  const known = picturesIn(shape, current);
  const added = [...picturesIn(shape, edited)].filter((uri) => !known.has(uri));
  const found = await requireAssets(
    tx,
    reach,
    added.map((uri) => ({ uri })),
  );
  return found.map(({ asset }) => asset);
}

/** Records that a version of the series names these, so that their bytes are never given up. */
export async function holdAssets(tx: Queries, flowId: string, assets: Asset[]): Promise<void> {
  if (assets.length === 0) return;
  const data = assets.map(({ workspaceId, id }) => ({ workspaceId, flowId, assetId: id }));
  await tx.flowAsset.createMany({ data, skipDuplicates: true });
  // An earlier version has come back, and its pictures with it.
  const deleted = assets.flatMap(({ id, deletedAt }) => (deletedAt ? id : []));
  if (deleted.length > 0)
    await tx.asset.updateMany({ where: { id: { in: deleted } }, data: { deletedAt: null } });
}
