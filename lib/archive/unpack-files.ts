import pMap from 'p-map';
import { assetIdOf } from '@/lib/assets/assets';
import { prepareAudio } from '@/lib/assets/audio/prepare-audio';
import { requireStorable, type ImageFacts } from '@/lib/assets/inspect-image';
import { preparePicture } from '@/lib/assets/prepare-picture';
import { AppError, asRefusal } from '@/lib/rules/errors';
import { MAX_AUDIO_BYTES, MAX_IMAGE_BYTES } from '@/lib/rules/limits';
import type { AssetRecord } from './format';
import type { Archive } from './open-archive';
import { refuseArchive } from './open-zip';
import { isTrack } from './read-records';

/** One file is checked while the next is read, and no more are in memory. */
const AT_ONCE = 2;

export interface UnpackedFile {
  id: string;
  record: AssetRecord;
  /** The checksum in the archive, from before the file's metadata was stripped. */
  givenSha256: string;
  facts: ImageFacts & { kind?: 'audio'; durationMs?: number | null };
}

/** As for an upload: nothing is taken on trust, and no metadata is kept. */
async function prepare(
  record: AssetRecord,
  given: Buffer,
): Promise<{ bytes: Buffer; facts: UnpackedFile['facts'] }> {
  try {
    if (isTrack(record)) return await prepareAudio(given);
    requireStorable(given);
    return await preparePicture(given);
  } catch (error) {
    return refuseArchive(`${record.path}: ${asRefusal(error).message}`);
  }
}

/** Checks each picture and track, and hands it to `keep`. Nothing is still running when it ends. */
export async function unpackFiles(
  archive: Archive,
  assets: AssetRecord[],
  signals: AbortSignal[],
  keep?: (id: string, bytes: Buffer) => Promise<unknown>,
): Promise<UnpackedFile[]> {
  const failures: unknown[] = [];
  async function unpack(record: AssetRecord): Promise<UnpackedFile[]> {
    if (failures.length > 0) return [];
    try {
      if (signals.some(({ aborted }) => aborted))
        throw new AppError('internal', 'The import was stopped, and nothing was saved.', {
          next: 'Call again.',
        });
      const id = assetIdOf(record.uri);
      const limit = isTrack(record) ? MAX_AUDIO_BYTES : MAX_IMAGE_BYTES;
      const file = await archive.read(record.path, limit);
      const { bytes, facts } = await prepare(record, file.bytes);
      await keep?.(id, bytes);
      return [{ id, record, givenSha256: file.sha256, facts }];
    } catch (error) {
      failures.push(error);
      return [];
    }
  }
  const files = await pMap(assets, unpack, { concurrency: AT_ONCE });
  if (failures.length > 0) throw failures[0];
  return files.flat();
}
