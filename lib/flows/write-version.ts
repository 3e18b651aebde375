import { requireAssets } from '@/lib/assets/assets';
import { refuseArchived } from '@/lib/platform/archived';
import type { Call, Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { nameKey } from '@/lib/platform/names';
import type { Platform } from '@/lib/platform/platform';
import { FLOW_SHAPE, holdsPictures, locateEntries } from './document-shape';
import type { Flow } from './flow.contract';
import { changesBetween } from './history';
import { requireLocksRespected } from './locks';
import { updateSearchIndex } from './search-index';

const SCHEMA_VERSION = 1;
const COVER_PICTURES = 4;

function picturesIn(flow: Flow): Set<string> {
  const entries = [...locateEntries(FLOW_SHAPE, flow).values()].map(({ entry }) => entry);
  const uris = [flow, ...entries]
    .flatMap((node) => Object.entries(node))
    .flatMap(([field, value]): unknown => (holdsPictures(field) ? value : []));
  return new Set(uris.filter((uri): uri is string => typeof uri === 'string' && uri !== ''));
}

/** Set for a version that restores another, or undoes a change set. */
export interface Origin {
  restoredVersion?: number;
  undoneVersion?: number;
}

/** Stores `edited` as the version after `current`, unless nothing differs. The flow must be locked. */
export async function writeVersion(
  tx: Queries,
  call: Call,
  current: Flow,
  edited: Flow,
  origin: Origin = {},
): Promise<Flow> {
  const changes = changesBetween(FLOW_SHAPE, current, edited);
  if (Object.keys(changes).length === 0) return current;

  await refuseArchived(tx, [current.flowId]);
  const { workspaceId, userId, keyId } = call.caller;
  if (keyId) requireLocksRespected(current, edited);
  const known = picturesIn(current);
  const added = [...picturesIn(edited)].filter((uri) => !known.has(uri)).map((uri) => ({ uri }));
  const pictures = await requireAssets(tx, call.caller, added);

  const { flowId, version: previous, ...content } = edited;
  const version = previous + 1;
  const kept = content.characters.map((character) => character.referenceImageUri).filter(Boolean);
  const row = {
    version,
    document: { schemaVersion: SCHEMA_VERSION, ...content },
    name: content.name,
    nameKey: nameKey(content.name),
    characterCount: content.characters.length,
    coverUris: kept.slice(0, COVER_PICTURES),
    updatedAt: new Date(),
  };
  if (previous === 0) await tx.flow.createMany({ data: { ...row, id: flowId, workspaceId } });
  else await tx.flow.updateMany({ where: { id: flowId }, data: row });
  const { conversationId, conversationGiven } = call;
  await tx.flowVersion.createMany({
    data: { flowId, version, changes, userId, keyId, conversationId, conversationGiven, ...origin },
  });
  await updateSearchIndex(tx, workspaceId, current, edited);
  if (pictures.length > 0) {
    const data = pictures.map(({ asset }) => ({ workspaceId, flowId, assetId: asset.id }));
    await tx.flowAsset.createMany({ data, skipDuplicates: true });
  }
  // An earlier version has come back, and its pictures with it.
  const deleted = pictures.flatMap(({ asset }) => (asset.deletedAt ? asset.id : []));
  if (deleted.length > 0)
    await tx.asset.updateMany({ where: { id: { in: deleted } }, data: { deletedAt: null } });
  return { ...edited, version };
}

/** Call it after the commit. */
export function announceVersion({ events }: Platform, caller: Caller, flow: Flow): void {
  const { flowId, version } = flow;
  const by = { author: caller.name, byAgent: caller.keyId !== null };
  events.publish(caller.workspaceId, { type: 'flow', flowId, version, ...by });
}
