import { isDeepStrictEqual } from 'node:util';
import type { Queries } from '@/lib/platform/database/connection';
import { searchKey } from '@/lib/rules/names';
import type { Flow } from './flow.contract';

export interface Findable {
  entryId: string;
  kind: string;
  name: string;
  ownerId?: string;
  aliases: string;
  description: string;
  pictureUri: string;
}

export function findablesOf(flow: Flow): Findable[] {
  const series = {
    entryId: '',
    kind: 'series',
    name: flow.name,
    aliases: '',
    description: `${flow.visualStyle} ${flow.spacesuitDesign}`.trim(),
    pictureUri: flow.styleImageUri,
  };
  const lists = { character: flow.characters, location: flow.locations, prop: flow.props };
  const entries = Object.entries(lists).flatMap(([kind, list]) =>
    list.map(({ id, name, aliases, visualDescription, referenceImageUri }) => ({
      entryId: id,
      kind,
      name,
      aliases: aliases.join(', '),
      description: visualDescription,
      pictureUri: referenceImageUri,
    })),
  );
  const outfits = flow.characters.flatMap((character) =>
    character.outfits.map(({ id, name, description, referenceImageUri }) => ({
      entryId: id,
      kind: 'outfit',
      name,
      ownerId: character.id,
      aliases: '',
      description,
      pictureUri: referenceImageUri,
    })),
  );
  return [series, ...entries, ...outfits];
}

/** Rewrites the rows of what differs, so that a search never has to open a document. */
export async function updateSearchIndex(
  tx: Queries,
  { workspaceId, flowId }: { workspaceId: string; flowId: string },
  current: Findable[],
  edited: Findable[],
): Promise<void> {
  const byId = (all: Findable[]): Map<string, Findable> =>
    new Map(all.map((one) => [one.entryId, one]));
  const [before, after] = [byId(current), byId(edited)];
  const differs = (id: string): boolean => !isDeepStrictEqual(before.get(id), after.get(id));
  const stale = [...before.keys()].filter(differs);
  if (stale.length > 0)
    await tx.searchEntry.deleteMany({ where: { flowId, entryId: { in: stale } } });
  const data = [...after.values()]
    .filter(({ entryId }) => differs(entryId))
    .map((one) => ({
      ...one,
      workspaceId,
      flowId,
      // A shot's name is only the start of its text, and must not outrank a real name.
      nameKey: one.kind === 'shot' ? '' : searchKey(one.name),
      aliasKey: searchKey(one.aliases),
      textKey: searchKey([one.name, one.aliases, one.description].join(' ')),
    }));
  if (data.length === 0) return;
  // One value for all rows: compiling a `createMany` of a feature's shots takes Prisma a second.
  const rows = JSON.stringify(data, (_key, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  );
  await tx.$executeRaw`
    INSERT INTO "SearchEntry"
    SELECT * FROM jsonb_populate_recordset(null::"SearchEntry", ${rows}::text::jsonb)`;
}
