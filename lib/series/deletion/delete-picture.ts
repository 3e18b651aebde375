import { refuseArchived } from '@/lib/accounts/refuse-archived';
import { assetIdOf, undeleteAssets } from '@/lib/assets/assets';
import { eraseNow } from '@/lib/assets/collect-pictures';
import type { AssetServices } from '@/lib/assets/file-store';
import { lockWallet } from '@/lib/credits/ledger';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { invalidField } from '@/lib/rules/errors';
import {
  deletePictureContract,
  erasePictureContract,
  getPictureUsesContract,
  undeletePictureContract,
  type PictureUses,
} from './delete-picture.contract';
import { findPicture, readUses } from './read-uses';

function announce({ events }: Platform, workspaceId: string, uses: PictureUses): PictureUses {
  for (const { flowId } of uses.candidates)
    events.publish(workspaceId, { type: 'candidate', flowId });
  return uses;
}

/** A purchase holds the wallet, a review its series, and a save the pictures that it adds. */
async function waitForUses(tx: Queries, workspaceId: string, id: string): Promise<void> {
  await lockWallet(tx, workspaceId);
  await tx.$executeRaw`
    SELECT FROM "Flow" WHERE id IN (
      SELECT "flowId" FROM "Candidate" WHERE "workspaceId" = ${workspaceId} AND "assetId" = ${id})
    ORDER BY id FOR NO KEY UPDATE`;
  await tx.$executeRaw`SELECT FROM "Asset" WHERE "workspaceId" = ${workspaceId} AND id = ${id} FOR UPDATE`;
}

async function requireUnused(tx: Queries, { versions, candidates }: PictureUses): Promise<void> {
  const user = versions.find(({ current }) => current);
  if (user) {
    throw invalidField(
      'uri',
      user.deletedEpisode === undefined
        ? `the series "${user.seriesName}" uses it: replace it there first`
        : `the deleted episode "${user.deletedEpisode}" of "${user.seriesName}" has it: bring that back and replace it there first`,
    );
  }
  await refuseArchived(
    tx,
    candidates.flatMap(({ flowId, discarded }) => (discarded ? [] : flowId)),
  );
}

/** Hides it everywhere. A repeat can only bring its erasure forward. */
async function markDeleted(
  tx: Queries,
  caller: Caller,
  uri: string,
  erasure: 'after_grace' | 'at_once',
): Promise<PictureUses> {
  const id = assetIdOf(uri);
  await requireUnused(tx, await readUses(tx, caller, uri));
  await tx.$executeRaw`
    UPDATE "Asset" SET "deletedAt" = now(), erasure = ${erasure}::"Erasure"
    WHERE id = ${id} AND erasure NOT IN ('at_once', ${erasure}::"Erasure")`;
  await tx.candidate.updateMany({
    where: { workspaceId: caller.workspaceId, assetId: id },
    data: { discarded: true },
  });
  return readUses(tx, caller, uri);
}

export const getPictureUses = defineOperation(
  getPictureUsesContract,
  ({ db }: Platform, { caller }, { uri }) => readUses(db, caller, uri),
);

export const deletePicture = defineOperation(
  deletePictureContract,
  async (platform: Platform, { caller }, { uri }) => {
    const uses = await platform.db.$transaction(async (tx) => {
      await waitForUses(tx, caller.workspaceId, assetIdOf(uri));
      return markDeleted(tx, caller, uri, 'after_grace');
    });
    return announce(platform, caller.workspaceId, uses);
  },
);

export const erasePicture = defineOperation(
  erasePictureContract,
  async (services: AssetServices, { caller }, { uri }) => {
    const { db } = services;
    const uses = await db.$transaction(async (tx) => {
      await waitForUses(tx, caller.workspaceId, assetIdOf(uri));
      const { collectedAt } = await findPicture(tx, caller, uri);
      return collectedAt ? undefined : markDeleted(tx, caller, uri, 'at_once');
    });
    await eraseNow(services, assetIdOf(uri));
    if (uses) announce(services, caller.workspaceId, uses);
    const { sha256, erased } = await findPicture(db, caller, uri);
    return { uri, sha256, erased };
  },
);

export const undeletePicture = defineOperation(
  undeletePictureContract,
  async (platform: Platform, { caller }, { uri }) => {
    const { db } = platform;
    await undeleteAssets(db, [(await findPicture(db, caller, uri)).id]);
    return announce(platform, caller.workspaceId, await readUses(db, caller, uri));
  },
);
