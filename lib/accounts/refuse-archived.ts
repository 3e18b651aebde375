import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/rules/errors';

/** For whatever changes a series or buys for it. */
export async function refuseArchived(db: Queries, flowIds: (string | undefined)[]): Promise<void> {
  const ids = [...new Set(flowIds)].filter((id) => id !== undefined);
  if (ids.length === 0) return;
  const archived = await db.flow.findFirst({
    where: { id: { in: ids }, archivedAt: { not: null } },
    select: { name: true },
  });
  if (!archived) return;
  throw new AppError(
    'forbidden',
    `The series "${archived.name}" is archived: it cannot be changed, and nothing can be bought for it.`,
    { archived: true, next: "Ask your user to restore it, in the series' settings." },
  );
}
