import { subtle } from 'node:crypto';
import { findCorruption } from '@/lib/assets/assets';
import { presentAudio } from '@/lib/assets/audio/audio';
import { uploadAudioContract } from '@/lib/assets/audio/audio.contract';
import { inspectAudio } from '@/lib/assets/audio/inspect-audio';
import { readGivenFile, readNaming } from '@/lib/assets/given-file';
import { requireRoom, type AssetServices } from '@/lib/assets/image-store';
import { refuseArchived } from '@/lib/platform/archived';
import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { viewFlow } from '../read-flow';

export const uploadAudio = defineOperation(
  uploadAudioContract,
  async (services: AssetServices, { caller }, input) => {
    const { db, images } = services;
    const { flowId } = await viewFlow(db, input.seriesId, caller);
    await refuseArchived(db, [flowId]);
    const file = await readGivenFile(services, caller, input);
    if (!file) throw invalidField('uploadId', 'or contentBase64 is required');
    const sound = await readNaming(file, inspectAudio);
    // Off the main thread, which a long track would hold up.
    const digest = await subtle.digest('SHA-256', file.bytes as Buffer<ArrayBuffer>);
    const track = {
      workspaceId: caller.workspaceId,
      flowId,
      kind: 'audio',
      fileName: file.fileName,
      sha256: Buffer.from(digest).toString('hex'),
    };

    const same = await db.asset.findFirst({
      where: { ...track, collectedAt: null },
      orderBy: { createdAt: 'desc' },
    });
    if (same && !(await findCorruption(images, same))) return presentAudio(services, same);

    requireRoom(images, file.bytes.length, 'audio track');
    const id = newId('aud');
    await images.put({ ...track, id }, file.bytes);
    // It counts as deleted until an episode names it, so that the collector takes an abandoned one.
    const facts = { ...sound, width: 0, height: 0, bytes: file.bytes.length };
    const asset = await db.asset.create({
      data: { ...track, ...facts, id, deletedAt: new Date() },
    });
    return presentAudio(services, asset);
  },
);
