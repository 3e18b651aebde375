import { isDeepStrictEqual } from 'node:util';
import type { Queries } from '@/lib/platform/database/connection';
import { searchKey } from '@/lib/platform/names';
import type { Flow } from './flow.contract';

interface Findable {
  entryId: string;
  kind: string;
  name: string;
  ownerId?: string;
  aliases: string;
  description: string;
  pictureUri: string;
}

function findablesOf(flow: Flow): Map<string, Findable> {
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
  return new Map([series, ...entries, ...outfits].map((one) => [one.entryId, one]));
}

/** Rewrites the rows of what differs, so that a search never has to open a document. */
export async function updateSearchIndex(
  tx: Queries,
  workspaceId: string,
  current: Flow,
  edited: Flow,
): Promise<void> {
  const { flowId } = current;
  const [before, after] = [findablesOf(current), findablesOf(edited)];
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
      nameKey: searchKey(one.name),
      aliasKey: searchKey(one.aliases),
      textKey: searchKey([one.name, one.aliases, one.description].join(' ')),
    }));
  if (data.length > 0) await tx.searchEntry.createMany({ data });
}
