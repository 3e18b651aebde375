import { refuseArchived } from '@/lib/platform/archived';
import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { assetIdOf } from '../assets';
import {
  deletePictureContract,
  getPictureUsesContract,
  undeletePictureContract,
  type PictureUses,
} from './delete-picture.contract';
import { readUses } from './read-uses';

function announce({ events }: Platform, workspaceId: string, uses: PictureUses): PictureUses {
  for (const { flowId } of uses.candidates)
    events.publish(workspaceId, { type: 'candidate', flowId });
  return uses;
}

export const getPictureUses = defineOperation(
  getPictureUsesContract,
  ({ db }: Platform, { caller }, { uri }) => readUses(db, caller, uri),
);

export const deletePicture = defineOperation(
  deletePictureContract,
  async (platform: Platform, { caller }, { uri }) => {
    const { workspaceId } = caller;
    const id = assetIdOf(uri);
    const uses = await platform.db.$transaction(async (tx) => {
      // So that nobody keeps it between the check and the change.
      await tx.$executeRaw`
        SELECT FROM "Flow" WHERE id IN (
          SELECT "flowId" FROM "Candidate" WHERE "workspaceId" = ${workspaceId} AND "assetId" = ${id})
        ORDER BY id FOR NO KEY UPDATE`;
      const { versions, candidates } = await readUses(tx, caller, uri);
      const user = versions.find(({ current }) => current);
      if (user)
        throw invalidField(
          'uri',
          `the series "${user.seriesName}" uses it: replace it there first`,
        );
      await refuseArchived(
        tx,
        candidates.flatMap(({ flowId, discarded }) => (discarded ? [] : flowId)),
      );
      await tx.$executeRaw`UPDATE "Asset" SET "deletedAt" = now() WHERE id = ${id} AND "deletedAt" IS NULL`;
      await tx.candidate.updateMany({
        where: { workspaceId, assetId: id },
        data: { discarded: true },
      });
      return readUses(tx, caller, uri);
    });
    return announce(platform, workspaceId, uses);
  },
);

export const undeletePicture = defineOperation(
  undeletePictureContract,
  async (platform: Platform, { caller }, { uri }) => {
    const { workspaceId } = caller;
    await platform.db.$executeRaw`
      UPDATE "Asset" SET "deletedAt" = NULL
      WHERE id = ${assetIdOf(uri)} AND "workspaceId" = ${workspaceId} AND "collectedAt" IS NULL`;
    return announce(platform, workspaceId, await readUses(platform.db, caller, uri));
  },
);
