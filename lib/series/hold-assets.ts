import { assetIdOf, lockAssets, requireAssets, undeleteAssets } from '@/lib/assets/assets';
import type { AccessScope } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import {
  holdsKeptPicture,
  holdsPictures,
  locateEntries,
  type Node,
  type Shape,
} from '@/lib/rules/patches/document-shape';
import type { Asset } from '@/prisma/client/client';

function picturesIn(shape: Shape, document: Node, holds = holdsPictures): Set<string> {
  const entries = [...locateEntries(shape, document).values()].map(({ entry }) => entry);
  const uris = [document, ...entries]
    .flatMap((node) => Object.entries(node))
    .flatMap(([field, value]): unknown => (holds(field) ? value : []));
  return new Set(uris.filter((uri): uri is string => typeof uri === 'string' && uri !== ''));
}

/** The uris that `edited` names and `current` does not. */
export function newPicturesIn(
  shape: Shape,
  current: Node,
  edited: Node,
  holds = holdsPictures,
): string[] {
  const known = picturesIn(shape, current, holds);
  return [...picturesIn(shape, edited, holds)].filter((uri) => !known.has(uri));
}

/** The caller must be able to see each. None can be deleted until the transaction ends. */
export async function requireNewPictures(
  tx: Queries,
  access: AccessScope,
  shape: Shape,
  current: Node,
  edited: Node,
): Promise<Asset[]> {
  const added = newPicturesIn(shape, current, edited);
  await lockAssets(tx, access, added.map(assetIdOf));
  const found = await requireAssets(
    tx,
    access,
    added.map((uri) => ({ uri })),
  );
  return found.map(({ asset }) => asset);
}

/** Records that a version of the series names these. */
export async function holdAssets(tx: Queries, flowId: string, assets: Asset[]): Promise<void> {
  if (assets.length === 0) return;
  const data = assets.map(({ workspaceId, id }) => ({ workspaceId, flowId, assetId: id }));
  await tx.flowAsset.createMany({ data, skipDuplicates: true });
  // A track counts as deleted until an episode names it.
  await undeleteAssets(
    tx,
    assets.flatMap(({ id, deletedAt }) => (deletedAt ? id : [])),
  );
}

/** A kept picture is never a discarded one, whether a save, an undo or a restore has kept it. */
export async function undiscardKept(
  tx: Queries,
  flowId: string,
  shape: Shape,
  current: Node,
  edited: Node,
): Promise<void> {
  const ids = newPicturesIn(shape, current, edited, holdsKeptPicture).map(assetIdOf);
  if (ids.length === 0) return;
  await tx.candidate.updateMany({
    where: { flowId, assetId: { in: ids }, discarded: true },
    data: { discarded: false },
  });
}
