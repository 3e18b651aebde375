import {
  assetIdOf,
  assetUri,
  findDeletedIds,
  lockAssets,
  undeleteAssets,
} from '@/lib/assets/assets';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { holdsAssets } from '@/lib/rules/asset-fields';
import { locateEntries, type Node, type Shape } from '@/lib/rules/patches/document-shape';
import type { Asset } from '@/prisma/client/client';
import { newUrisIn } from '../hold-assets';
import type { Difference } from './list-versions.contract';
import type { Restoration } from './restoration';
import type { SkippedEdit } from './undo-edits';

/** Only a person undoes a person's deletion. An `unless_named` one was kept for its old versions. */
function comesBack({ collectedAt, erasure }: Asset, { keyId }: Caller): boolean {
  if (collectedAt || erasure === 'at_once') return false;
  return erasure === 'unless_named' || !keyId;
}

/** Takes these pictures out of `document`. A field that held one stays as it is now. */
function leaveOut(shape: Shape, current: Node, document: Node, gone: Set<unknown>): SkippedEdit[] {
  const today = locateEntries(shape, current);
  const places = [
    { node: document, now: current, id: '', path: '' },
    ...[...locateEntries(shape, document)].map(([id, { entry, list }]) => ({
      node: entry as Node,
      now: today.get(id)?.entry,
      id,
      path: list.path,
    })),
  ];
  return places.flatMap(({ node, now, id, path }) =>
    Object.entries(node).flatMap(([field, value]): SkippedEdit[] => {
      if (!holdsAssets(field) || ![value].flat().some((uri) => gone.has(uri))) return [];
      node[field] = Array.isArray(value)
        ? value.filter((uri) => !gone.has(uri))
        : (now?.[field] ?? '');
      const name = String(node.name ?? node.title ?? '');
      return [{ edit: { change: 'edited', id, path, name, fields: {} }, field, reason: 'deleted' }];
    }),
  );
}

/** An earlier version may name pictures that were deleted since. Each comes back, or is left out. */
export async function settleDeletedPictures<Document extends Node>(
  tx: Queries,
  caller: Caller,
  shape: Shape,
  current: Document,
  restoration: Restoration<Document>,
): Promise<Restoration<Document>> {
  const ids = newUrisIn(shape, current, restoration.document).map(assetIdOf);
  if (ids.length === 0) return restoration;
  await lockAssets(tx, caller, ids);
  const deleted = await tx.asset.findMany({ where: { id: { in: ids }, deletedAt: { not: null } } });
  if (deleted.length === 0) return restoration;
  await undeleteAssets(
    tx,
    deleted.flatMap((asset) => (comesBack(asset, caller) ? asset.id : [])),
  );
  const gone = deleted.flatMap((asset) => (comesBack(asset, caller) ? [] : assetUri(asset.id)));
  const document = structuredClone(restoration.document);
  const left = [...restoration.left, ...leaveOut(shape, current, document, new Set(gone))];
  return { ...restoration, document, left };
}

/** Sets `deletedUris` on each field whose pictures have been deleted since. */
export async function markDeletedPictures(db: Queries, differences: Difference[]): Promise<void> {
  const urisOf = ({ before, after }: Difference['fields'][number]): string[] => [
    ...new Set([before, after].flatMap((uris) => (uris ? uris.split(', ') : []))),
  ];
  const fields = differences.flatMap((one) => one.fields).filter((one) => holdsAssets(one.field));
  const deleted = await findDeletedIds(db, fields.flatMap(urisOf).map(assetIdOf));
  for (const field of fields) {
    const uris = urisOf(field).filter((uri) => deleted.has(assetIdOf(uri)));
    if (uris.length > 0) field.deletedUris = uris;
  }
}
