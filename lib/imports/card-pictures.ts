import { assetUri } from '@/lib/assets/assets';
import type { FileKey, FileStore } from '@/lib/assets/file-store';
import type { ImageFacts } from '@/lib/assets/inspect-image';
import { findLook } from '@/lib/generation/find-look';
import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import { recordCandidates } from '@/lib/series/candidate-rows';
import type { Flow } from '@/lib/series/flow.contract';
import type { Match } from './plan-import';
import type { FoundEntry } from './reading';

export interface CardPicture {
  found: FoundEntry;
  key: FileKey;
  uri: string;
  bytes: Buffer;
  facts: ImageFacts;
}

export function picturesOf(workspaceId: string, entries: FoundEntry[]): CardPicture[] {
  return entries.flatMap((found) => {
    if (!found.picture) return [];
    const id = newId('img');
    return { found, key: { workspaceId, id }, uri: assetUri(id), ...found.picture };
  });
}

/** One that the character has had before is not brought back, even if it was discarded since. */
export async function unseenPictures(
  db: Queries,
  { flowId }: Flow,
  matches: Match[],
  pictures: CardPicture[],
): Promise<CardPicture[]> {
  const unseen = [];
  for (const picture of pictures) {
    const subjectId = matches.find(({ found }) => found === picture.found)?.entry?.id;
    const where = { flowId, subjectId, asset: { sha256: picture.facts.sha256 } };
    if (!subjectId || (await db.candidate.count({ where })) === 0) unseen.push(picture);
  }
  return unseen;
}

export async function recordCardCandidates(
  tx: Queries,
  saved: Flow,
  pictures: CardPicture[],
): Promise<void> {
  const candidates = pictures.map(({ found, key }) => {
    const { subject, variant } = findLook(saved, { kind: 'character', name: found.name });
    return {
      subject,
      variant,
      workspaceId: key.workspaceId,
      flowId: saved.flowId,
      assetId: key.id,
    };
  });
  await recordCandidates(tx, candidates);
}

/** Files are stored before the transaction, which may then find no use for them. */
export async function removeUnused(
  db: Queries,
  fileStore: FileStore,
  pictures: CardPicture[],
): Promise<void> {
  for (const { key } of pictures) {
    if ((await db.asset.count({ where: key })) === 0) await fileStore.remove(key);
  }
}
