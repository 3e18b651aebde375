import { readRecords } from '@/lib/archive/collect-records';
import {
  episodePath,
  FORMAT_VERSION,
  HEADER_PATH,
  MANIFEST_PATH,
  MAX_ARCHIVE_FILES,
  MAX_RECORDS_BYTES,
  SERIES_PATH,
} from '@/lib/archive/format';
import { replaceUris } from '@/lib/archive/replace-uris';
import { assetUri } from '@/lib/assets/assets';
import type { AccessScope } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { sha256 } from '@/lib/platform/ids';
import { VERSION } from '@/lib/platform/package-root';
import { AppError } from '@/lib/rules/errors';
import { MAX_ARCHIVE_BYTES, sizeInWords } from '@/lib/rules/limits';
import type { Flow } from '@/lib/series/flow.contract';
import { readOrWarn, type Draft } from './draft';
import { writeZip, type ZipEntry } from './zip';

/** A file's line in the manifest, and its two headers in the zip. */
const BYTES_PER_FILE = 512;

const encode = (record: unknown): Buffer => Buffer.from(`${JSON.stringify(record)}\n`);

/** An archive that no studio would take back is worse than none. */
function requireImportable(fileCount: number, recordBytes: number, bytes: number): void {
  const limit =
    (bytes > MAX_ARCHIVE_BYTES && sizeInWords(MAX_ARCHIVE_BYTES)) ||
    (recordBytes > MAX_RECORDS_BYTES && `${sizeInWords(MAX_RECORDS_BYTES)} of text`) ||
    (fileCount > MAX_ARCHIVE_FILES && `${MAX_ARCHIVE_FILES.toLocaleString('en')} files`);
  if (!limit) return;
  throw new AppError('too_large', `This series is over an archive's limit of ${limit}.`, {
    next: 'Delete pictures that it no longer needs, or ask an administrator for a backup.',
  });
}

export async function draftArchive(db: Queries, flow: Flow, access: AccessScope): Promise<Draft> {
  const { series, episodes, assets, files } = await readRecords(db, access, flow);
  const manifest: string[] = [];
  const written = new Set<string>();
  let recordBytes = 0;

  /** Records follow the files, so that they can leave out what turned out to be damaged. */
  function recordEntry(path: string, record: unknown, isWanted = () => true): ZipEntry {
    recordBytes += encode(record).length;
    return {
      path,
      async read() {
        if (!isWanted()) return null;
        const bytes = encode(replaceUris(record, (uri) => (written.has(uri) ? uri : '')));
        manifest.push(`${sha256(bytes)}  ${path}\n`);
        return bytes;
      },
    };
  }

  const paths = new Map(assets.map(({ uri, path }) => [uri, path]));
  const fileEntries = files.map((file): ZipEntry => {
    const uri = assetUri(file.id);
    const path = paths.get(uri) ?? file.id;
    return {
      path,
      mtime: file.createdAt,
      async read(run) {
        const bytes = await readOrWarn(run, file, path);
        if (!bytes) return null;
        written.add(uri);
        manifest.push(`${file.sha256}  ${path}\n`);
        return bytes;
      },
    };
  });
  const entries = [
    recordEntry(HEADER_PATH, { formatVersion: FORMAT_VERSION, release: VERSION }),
    ...fileEntries,
    ...assets.map((record) =>
      recordEntry(record.path.replace(/\w+$/, 'json'), record, () => written.has(record.uri)),
    ),
    ...[...episodes].map(([id, episode]) => recordEntry(episodePath(id), episode)),
    recordEntry(SERIES_PATH, series),
    { path: MANIFEST_PATH, read: async () => Buffer.from(manifest.join('')) },
  ];
  const bytes = files.reduce(
    (sum, file) => sum + file.bytes,
    recordBytes + entries.length * BYTES_PER_FILE,
  );
  requireImportable(entries.length, recordBytes, bytes);

  return {
    suffix: 'archive.zip',
    mimeType: 'application/zip',
    pictures: files,
    episodeIds: series.episodeIds,
    contents: [[...episodes], assets],
    bytes,
    write: (out, run) => writeZip(entries, out, run),
  };
}
