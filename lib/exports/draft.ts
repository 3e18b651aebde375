import type { Writable } from 'node:stream';
import { assetUri, readVerified } from '@/lib/assets/assets';
import type { FileStore } from '@/lib/assets/file-store';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/rules/errors';
import { designsOf, looksOf } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import type { Asset } from '@/prisma/client/client';
import type { Typesetter } from './typesetter';

/** What an export will hold, settled when it is asked for. */
export interface Draft {
  /** Follows the series' name in the file's. */
  suffix: string;
  mimeType: string;
  pictures: Asset[];
  /** The episodes whose frames or words it holds. */
  episodeIds?: string[];
  /** What else sets it apart from another export of this version of the series. */
  contents?: unknown;
  /** What is known to be amiss before it is written. */
  warnings?: string[];
  /** The room that it needs, where that is more than its pictures take. */
  bytes?: number;
  /** It may take minutes, and so waits in a line of its own. */
  slow?: boolean;
  /** Ends `out` when it is done. */
  write(out: Writable, run: Run): Promise<void>;
}

export function roomFor({ bytes, pictures }: Draft): number {
  return bytes ?? pictures.reduce((sum, picture) => sum + picture.bytes, 0);
}

export interface Run {
  fileStore: FileStore;
  /** A place for working files, which goes with the export however that ends. */
  scratch: string;
  signal: AbortSignal;
  warnings: Set<string>;
  /** How much is done, from 0 to 1. */
  report(fraction: number): void;
}

export function warnOfDamage({ warnings }: Run, asset: Asset, label: string): null {
  warnings.add(
    `The stored ${asset.kind === 'audio' ? 'file' : 'picture'} of ${label} (${assetUri(asset.id)}) is damaged or missing, and was left out.`,
  );
  return null;
}

export function warnOfLetters({ warnings }: Run, type: Typesetter): void {
  if (type.missing.size > 0)
    warnings.add(
      `The studio's fonts cannot draw these characters, which show as □: ${type.namedMissing()}`,
    );
}

/** Null for a damaged picture, which the warnings then name. */
export async function readOrWarn(run: Run, asset: Asset, label: string): Promise<Buffer | null> {
  run.signal.throwIfAborted();
  try {
    return await readVerified(run.fileStore, asset);
  } catch (error) {
    if (error instanceof AppError) return warnOfDamage(run, asset, label);
    throw error;
  }
}

/** The kept and source pictures of a series, by uri. */
export async function namedPictures(db: Queries, flow: Flow): Promise<Map<string, Asset>> {
  const named = new Set(
    designsOf(flow).flatMap((design) => [
      ...design.sourceImageUris,
      ...looksOf(flow, design).map(({ keptUri }) => keptUri),
    ]),
  );
  const rows = await db.asset.findMany({
    where: { deletedAt: null, flows: { some: { flowId: flow.flowId } } },
    orderBy: { id: 'asc' },
  });
  return new Map(
    rows.flatMap((row) => (named.has(assetUri(row.id)) ? [[assetUri(row.id), row]] : [])),
  );
}

export function nothingToExport(what: string, whole = 'series'): AppError {
  return new AppError('not_found', `This ${whole} has no ${what} to export yet.`, {
    next: 'Draw some with create_candidates, then call again.',
  });
}
