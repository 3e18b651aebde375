import { dequal } from 'dequal/lite';
import type { Queries } from '@/lib/platform/database/connection';
import { searchKey } from '@/lib/rules/names';
import type { Flow } from './flow.contract';

export interface SearchRow {
  entryId: string;
  kind: string;
  name: string;
  ownerId?: string;
  aliases: string;
  description: string;
  pictureUri: string;
}

export interface SearchUpdate {
  staleIds: string[];
  /** Absent where there are too many to write in one transaction. */
  rows?: SearchRow[];
}

function rowsOf(flow: Flow): SearchRow[] {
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

export function diffSearchRows(current: SearchRow[], edited: SearchRow[]): Required<SearchUpdate> {
  const byId = (all: SearchRow[]): Map<string, SearchRow> =>
    new Map(all.map((one) => [one.entryId, one]));
  const [before, after] = [byId(current), byId(edited)];
  const differs = (id: string): boolean => !dequal(before.get(id), after.get(id));
  return {
    staleIds: [...before.keys()].filter(differs),
    rows: edited.filter(({ entryId }) => differs(entryId)),
  };
}

export async function deleteSearchRows(tx: Queries, flowId: string, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.$executeRaw`
    DELETE FROM "SearchEntry" WHERE "flowId" = ${flowId} AND "entryId" = ANY(${ids}::text[])`;
}

export async function insertSearchRows(
  tx: Queries,
  owner: { workspaceId: string; flowId: string },
  added: SearchRow[],
): Promise<void> {
  if (added.length === 0) return;
  const data = added.map((one) => ({
    ...one,
    ...owner,
    // A shot's name is only the start of its text, and must not outrank a real name.
    nameKey: one.kind === 'shot' ? '' : searchKey(one.name),
    aliasKey: searchKey(one.aliases),
    textKey: searchKey([one.name, one.aliases, one.description].join(' ')),
  }));
  // One value for all rows: Prisma is slow to compile a long `createMany`.
  const rows = JSON.stringify(data, (_key, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  );
  await tx.$executeRaw`
    INSERT INTO "SearchEntry"
    SELECT * FROM jsonb_populate_recordset(null::"SearchEntry", ${rows}::text::jsonb)
    ON CONFLICT DO NOTHING`;
}

/** Rewrites the rows of what differs, so that a search never has to open a document. */
export async function indexSeries(
  tx: Queries,
  workspaceId: string,
  current: Flow,
  edited: Flow,
): Promise<void> {
  const { flowId } = edited;
  const { staleIds, rows } = diffSearchRows(rowsOf(current), rowsOf(edited));
  await deleteSearchRows(tx, flowId, staleIds);
  await insertSearchRows(tx, { workspaceId, flowId }, rows);
}
