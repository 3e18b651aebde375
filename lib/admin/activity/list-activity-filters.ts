import { defineOperation } from '@/lib/platform/define-operation';
import type { ActivityServices } from './list-activity';
import { listActivityFiltersContract } from './list-activity-filters.contract';

export const listActivityFilters = defineOperation(
  listActivityFiltersContract,
  async ({ db, activity }: ActivityServices, _call, { workspaceId }) => {
    await activity.flush();
    const seen = await db.activity.groupBy({
      by: ['userId', 'keyId', 'operation'],
      where: { workspaceId },
    });
    const userIds = [...new Set(seen.map(({ userId }) => userId))];
    const keyIds = [...new Set(seen.flatMap(({ keyId }) => keyId ?? []))];
    const byName = { select: { id: true, name: true }, orderBy: { name: 'asc' } } as const;
    return {
      members: await db.user.findMany({ where: { id: { in: userIds } }, ...byName }),
      keys: await db.apiKey.findMany({ where: { id: { in: keyIds } }, ...byName }),
      operations: [...new Set(seen.map(({ operation }) => operation))].sort(),
    };
  },
);
