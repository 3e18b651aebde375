import { assetUri } from '@/lib/assets/assets';
import { inputsOf } from '@/lib/generation/outdated';
import { newId } from '@/lib/platform/ids';
import { designsOf, looksOf } from '@/lib/rules/looks';
import { boardOf } from '@/lib/rules/patches/stored-episode';
import { Directory } from '@/lib/series/episodes/directory';
import { frameInputsOf, stage } from '@/lib/series/episodes/staging';
import { wordingDigest } from '@/lib/series/wording-digest';
import type { Records } from './format';
import { isTrack } from './read-records';
import { replaceUris } from './replace-uris';

/** The digest of each input of each look and shot, in an order that depends on no uri. */
function todaysDigests({ series, episodes }: Records): string[] {
  const directory = new Directory(series);
  const looks = designsOf(series).flatMap((design) => looksOf(series, design));
  const frames = [...episodes.values()]
    .flatMap(boardOf)
    .flatMap(({ scene, shots }) => shots.map((shot) => stage(directory, scene, shot)));
  return [...looks.map((look) => inputsOf(series, look)), ...frames.map(frameInputsOf)].flatMap(
    (inputs) => Object.values(inputs),
  );
}

/**
 * Gives each picture and track a new uri, since this studio may hold the old one already. Whether a
 * picture is outdated hangs on digests of uris, so those are translated too: the digests of what
 * each look and shot is drawn from today, and that of any one picture.
 */
export function renameAssets(old: Records): Records {
  const uris = new Map(
    old.assets.map((asset) => [asset.uri, assetUri(newId(isTrack(asset) ? 'aud' : 'img'))]),
  );
  const rename = <Value>(value: Value): Value => replaceUris(value, (uri) => uris.get(uri) ?? '');
  const renamed = {
    series: rename(old.series),
    episodes: new Map(rename([...old.episodes])),
    assets: rename(old.assets),
  };

  const after = todaysDigests(renamed);
  const digests = new Map([
    ...[...uris].map(([from, to]) => [wordingDigest(from), wordingDigest(to)] as const),
    ...todaysDigests(old).map((digest, index) => [digest, after[index]] as const),
  ]);
  for (const { candidate } of renamed.assets) {
    if (!candidate?.inputs) continue;
    candidate.inputs = Object.fromEntries(
      Object.entries(candidate.inputs).map(([key, digest]) => [key, digests.get(digest) ?? digest]),
    );
  }
  return renamed;
}
