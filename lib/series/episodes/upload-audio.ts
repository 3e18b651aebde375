import { refuseArchived } from '@/lib/accounts/refuse-archived';
import { findCorruption } from '@/lib/assets/assets';
import { presentAudio } from '@/lib/assets/audio/audio';
import { uploadAudioContract } from '@/lib/assets/audio/audio.contract';
import { prepareAudio } from '@/lib/assets/audio/prepare-audio';
import { requireRoom, type AssetServices } from '@/lib/assets/file-store';
import { readGivenFile, readWithFileName } from '@/lib/assets/given-file';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import { invalidField } from '@/lib/rules/errors';
import { viewFlow } from '../read-flow';

export const uploadAudio = defineOperation(
  uploadAudioContract,
  async (services: AssetServices, { caller }, input) => {
    const { db, fileStore } = services;
    const { flowId } = await viewFlow(db, input.seriesId, caller);
    await refuseArchived(db, [flowId]);
    const file = await readGivenFile(services, caller, input);
    if (!file) throw invalidField('uploadId', 'or contentBase64 is required');
    const { bytes, facts } = await readWithFileName(file, prepareAudio);
    const track = { workspaceId: caller.workspaceId, flowId, fileName: file.fileName };

    const same = await db.asset.findFirst({
      where: { ...track, kind: 'audio', sha256: facts.sha256, collectedAt: null },
      orderBy: { createdAt: 'desc' },
    });
    if (same && !(await findCorruption(fileStore, same))) return presentAudio(services, same);

    requireRoom(fileStore, bytes.length, 'audio track');
    const id = newId('aud');
    await fileStore.put({ ...track, id }, bytes);
    // It counts as deleted until an episode names it, so that the collector takes an abandoned one.
    const asset = await db.asset.create({
      data: { ...track, ...facts, id, deletedAt: new Date() },
    });
    return presentAudio(services, asset);
  },
);
