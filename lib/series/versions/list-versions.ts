import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { inBoardOrder, inWords, namesIn } from '../episodes/edits-in-words';
import { loadEpisode } from '../episodes/load-episode';
import { viewFlow } from '../read-flow';
import type { Header } from './change-sets';
import { markDeletedPictures } from './deleted-pictures';
import { describeEdit, joinsIn, sumEdits } from './differences';
import type { Edit } from './edits';
import { listVersionsContract } from './list-versions.contract';
import { changeSetIdIn, findChangeSet, readEditsOf, viewChangeSets } from './read-history';
import { shapeOf } from './read-version';

/** Enough to recognise an entry by, and short, since one import can add a thousand entries. */
const DIFFERENCES_IN_A_LIST = 6;

async function readAuthors(db: Queries, headers: Header[]): Promise<Map<string, string>> {
  const query = {
    where: { id: { in: headers.map(({ keyId, userId }) => keyId ?? userId) } },
    select: { id: true, name: true },
  };
  const rows = await Promise.all([db.user.findMany(query), db.apiKey.findMany(query)]);
  return new Map(rows.flat().map(({ id, name }) => [id, name]));
}

export const listVersions = defineOperation(
  listVersionsContract,
  async ({ db }: Platform, { caller }, input) => {
    const { flowId, episodeId, grouped, changeSetId, wholeText, limit, cursor } = input;
    const flow = await viewFlow(db, flowId, caller);
    const episode = episodeId
      ? await loadEpisode(db, flow, episodeId, { orRemoved: true })
      : undefined;
    const newest = episode ?? flow;
    const worded = episode ? inWords(flow, episode) : (edit: Edit): Edit => edit;
    const ordered = episode ? inBoardOrder(episode) : (edits: Edit[]): Edit[] => edits;
    const names = episode ? namesIn(episode) : new Map<string, string>();
    const sets = await viewChangeSets(db, newest);
    const below = numberCursor(cursor) ?? Infinity;
    const entries = (changeSetId ? [findChangeSet(newest, sets, changeSetId)] : sets)
      .flatMap((set) =>
        grouped
          ? { set, covered: set.versions, last: set.versions.at(-1) ?? set.versions[0] }
          : set.versions.map((last) => ({ set, covered: [last], last })),
      )
      .filter(({ last }) => last.version < below)
      .sort((a, b) => b.last.version - a.last.version);

    const page = entries.slice(0, limit);
    const edits = await readEditsOf(
      db,
      newest,
      sets,
      page.flatMap(({ covered }) => covered),
    );
    const authors = await readAuthors(
      db,
      page.map(({ last }) => last),
    );
    const lastOf = (first: number | null): number | undefined =>
      first === null
        ? undefined
        : findChangeSet(newest, sets, changeSetIdIn(newest, first)).versions.at(-1)?.version;

    const versions = page.map(({ set, covered, last }) => {
      const sums = sumEdits(covered.map(({ version }) => edits.get(version) ?? []));
      const joins = joinsIn(sums);
      const joinedInto = ({ id, change }: Edit): string | undefined =>
        change === 'removed' && joins.has(id)
          ? (names.get(joins.get(id) ?? '') ?? 'another')
          : undefined;
      const isNamed = set.versions.some(({ conversationGiven }) => conversationGiven);
      return {
        version: last.version,
        changeSetId: changeSetIdIn(newest, set.versions[0].version),
        versionCount: covered.length,
        author: authors.get(last.keyId ?? last.userId) ?? '',
        byAgent: last.keyId !== null,
        conversationId: ((isNamed || !grouped) && last.conversationId) || undefined,
        createdAt: last.createdAt.toISOString(),
        restoredVersion: last.restoredVersion ?? undefined,
        undidVersion: lastOf(last.undoneVersion),
        undoneInVersion: set.undoneIn,
        differences: ordered(sums)
          .slice(0, changeSetId ? undefined : DIFFERENCES_IN_A_LIST)
          .map((edit) => ({
            ...describeEdit(shapeOf(newest), worded(edit), wholeText),
            joinedInto: joinedInto(edit),
          })),
        differenceCount: sums.length,
      };
    });
    await markDeletedPictures(
      db,
      versions.flatMap(({ differences }) => differences),
    );
    const nextCursor = entries.length > limit ? String(versions.at(-1)?.version) : undefined;
    return { versions, nextCursor };
  },
);
