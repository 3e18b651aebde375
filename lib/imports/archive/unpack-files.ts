import pMap from 'p-map';
import { assetIdOf } from '@/lib/assets/assets';
import { inspectAudio } from '@/lib/assets/audio/inspect-audio';
import { inspectImage, type ImageFacts } from '@/lib/assets/inspect-image';
import type { AssetRecord } from '@/lib/flows/series-archive/format';
import { AppError, asRefusal } from '@/lib/platform/errors';
import { MAX_AUDIO_BYTES, MAX_IMAGE_BYTES } from '@/lib/platform/limits';
import type { Archive } from './open-archive';
import { refuseArchive } from './open-zip';
import { isTrack } from './read-records';

/** One is checked while the next is read. No more than these are ever in memory. */
const AT_ONCE = 2;

export interface UnpackedFile {
  id: string;
  record: AssetRecord;
  facts: ImageFacts & { kind: 'image' | 'audio'; durationMs?: number | null };
}

/** As for an upload, the type and size are found in the bytes, and nothing is taken on trust. */
async function inspect(
  record: AssetRecord,
  { bytes, sha256 }: { bytes: Buffer; sha256: string },
): Promise<UnpackedFile['facts']> {
  try {
    if (!isTrack(record)) return { kind: 'image', ...(await inspectImage(bytes)) };
    const sound = await inspectAudio(bytes);
    return { kind: 'audio', ...sound, width: 0, height: 0, bytes: bytes.length, sha256 };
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
      const facts = await inspect(record, file);
      await keep?.(id, file.bytes);
      return [{ id, record, facts }];
    } catch (error) {
      failures.push(error);
      return [];
    }
  }
  const files = await pMap(assets, unpack, { concurrency: AT_ONCE });
  if (failures.length > 0) throw failures[0];
  return files.flat();
}
