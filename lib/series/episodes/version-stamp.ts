import { digestOf } from '@/lib/platform/ids';

export interface Stamped {
  seriesId: string;
  episodeId: string;
  version: number;
  scenes: { shots: { id: string; action: string; camera: string; durationMs: number }[] }[];
}

const DIGITS = 6;
const STAMP = new RegExp(`^v([1-9]\\d{0,8})-([0-9a-f]{${DIGITS}})[0-9a-f]{${DIGITS}}$`);

const ownerOf = (seriesId: string, episodeId: string): string =>
  digestOf([seriesId, episodeId]).slice(0, DIGITS);

/**
 * How a shot list names the version that it was exported from, as in `v12-3fa9c1e07b52`. The number
 * alone would not do: a copy of a series and a restored backup both count their versions again.
 */
export function versionStamp({ seriesId, episodeId, version, scenes }: Stamped): string {
  const content = scenes.map(({ shots }) =>
    shots.map(({ id, action, camera, durationMs }) => [id, action, camera, durationMs]),
  );
  return `v${version}-${ownerOf(seriesId, episodeId)}${digestOf(content).slice(0, DIGITS)}`;
}

/** The version that a stamp names, if it is of this episode. */
export function versionIn(stamp: string, seriesId: string, episodeId: string): number | undefined {
  const [, version, owner] = STAMP.exec(stamp) ?? [];
  return owner && owner === ownerOf(seriesId, episodeId) ? Number(version) : undefined;
}
