import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { FLOW_SHAPE } from '../document-shape';
import { viewFlow } from '../read-flow';
import type { Header } from './change-sets';
import { describeEdit, sumEdits } from './differences';
import { changeSetIdOf, listVersionsContract } from './list-versions.contract';
import { findChangeSet, readEditsOf, viewChangeSets } from './read-history';

/** Enough to recognise an entry by. An import can make a thousand. */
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
    const { flowId, grouped, changeSetId, wholeText, limit, cursor } = input;
    const flow = await viewFlow(db, flowId, caller);
    const sets = await viewChangeSets(db, flow);
    const below = numberCursor(cursor) ?? Infinity;
    const entries = (changeSetId ? [findChangeSet(flowId, sets, changeSetId)] : sets)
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
      flow,
      page.flatMap(({ covered }) => covered),
    );
    const authors = await readAuthors(
      db,
      page.map(({ last }) => last),
    );
    const lastOf = (first: number | null): number | undefined =>
      first === null
        ? undefined
        : findChangeSet(flowId, sets, changeSetIdOf(flowId, first)).versions.at(-1)?.version;

    const versions = page.map(({ set, covered, last }) => {
      const sums = sumEdits(covered.map(({ version }) => edits.get(version) ?? []));
      const isNamed = set.versions.some(({ conversationGiven }) => conversationGiven);
      return {
        version: last.version,
        changeSetId: changeSetIdOf(flowId, set.versions[0].version),
        versionCount: covered.length,
        author: authors.get(last.keyId ?? last.userId) ?? '',
        byAgent: last.keyId !== null,
        conversationId: ((isNamed || !grouped) && last.conversationId) || undefined,
        createdAt: last.createdAt.toISOString(),
        restoredVersion: last.restoredVersion ?? undefined,
        undidVersion: lastOf(last.undoneVersion),
        undoneInVersion: set.undoneIn,
        differences: sums
          .slice(0, changeSetId ? undefined : DIFFERENCES_IN_A_LIST)
          .map((edit) => describeEdit(FLOW_SHAPE, edit, wholeText)),
        differenceCount: sums.length,
      };
    });
    const nextCursor = entries.length > limit ? String(versions.at(-1)?.version) : undefined;
    return { versions, nextCursor };
  },
);
