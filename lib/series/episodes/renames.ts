import type { Queries } from '@/lib/platform/database/connection';
import { nameKey } from '@/lib/rules/names';
import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';

/** By `nameKey`, the ids of the entries that have given that name up. */
export type Renames = ReadonlyMap<string, string[]>;

/**
 * The names that a version of an episode may have been read with, and that have changed since.
 * Version 0 gives all that the series has ever given up.
 */
export async function readRenames(
  db: Queries,
  { flowId, episodeId, version }: StoredEpisode,
): Promise<Renames> {
  const rows = await db.$queryRaw<{ id: string; name: string }[]>`
    SELECT split_part(key, '.', 1) AS id, value AS name
    FROM "FlowVersion", jsonb_each_text(changes)
    WHERE "flowId" = ${flowId} AND key LIKE '%.name' AND value IS NOT NULL AND version > (
      SELECT coalesce(max(version), 0) FROM "FlowVersion" WHERE "flowId" = ${flowId} AND "createdAt" < (
        SELECT "createdAt" FROM "EpisodeVersion"
        WHERE "flowId" = ${flowId} AND "episodeId" = ${episodeId} AND version = ${version}))`;
  const renames = new Map<string, string[]>();
  for (const { id, name } of rows) {
    const key = nameKey(name);
    renames.set(key, [...(renames.get(key) ?? []), id]);
  }
  return renames;
}

/** The entry that went by this name, unless several did. */
export function findRenamed<One extends { id: string }>(
  renames: Renames | undefined,
  entries: One[],
  name: string,
): One | undefined {
  const ids = renames?.get(nameKey(name));
  const found = ids ? entries.filter(({ id }) => ids.includes(id)) : [];
  return found.length === 1 ? found[0] : undefined;
}
