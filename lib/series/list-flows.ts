import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { searchKey } from '@/lib/rules/names';
import { listFlowsContract } from './list-flows.contract';
import { flowsWithin } from './read-flow';

const ARCHIVED_AT = { active: null, archived: { not: null }, all: undefined };

export const listFlows = defineOperation(
  listFlowsContract,
  async ({ db }: Platform, { caller }, input) => {
    // Prisma hands `contains` to LIKE as it is, wildcards included.
    const contains = searchKey(input.query ?? '').replace(/[\\%_]/g, '\\$&');
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.flow.findMany({
        ...page,
        where: {
          ...page.where,
          ...flowsWithin(caller),
          nameKey: { contains },
          archivedAt: ARCHIVED_AT[input.status],
        },
        omit: { document: true },
      }),
    );
    const flows = rows.map((row) => ({
      ...row,
      flowId: row.id,
      archived: row.archivedAt !== null,
      coverUris: row.coverUris as string[],
      updatedAt: row.updatedAt.toISOString(),
    }));
    return { flows, nextCursor };
  },
);
