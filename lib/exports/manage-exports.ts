import { within, type Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/rules/errors';
import type { Export } from '@/prisma/client/client';
import {
  cancelExportContract,
  listExportsContract,
  type ExportSummary,
} from './manage-exports.contract';
import {
  isOpen,
  nextExpiry,
  OPEN_STATUSES,
  removeExportFiles,
  removeRequester,
  requesterIdOf,
  unexpired,
} from './queue/export-rows';
import type { ExportServices } from './queue/export-runner';

const MAX_LISTED = 100;
export const ASK_AGAIN = 'Call export_file again with the flowId and the format.';

/** These lists may be thousands of ids long, and a waiting caller reads the row often. */
const WITHOUT_LISTS = { assetIds: true, episodeIds: true, damagedIds: true } as const;
export type ExportRow = Omit<Export, keyof typeof WITHOUT_LISTS>;

export function summaryOf({ id, flowId, fileName, status, progress }: ExportRow): ExportSummary {
  return {
    exportId: id,
    flowId,
    fileName,
    status: status === 'preparing' ? 'waiting' : status,
    progress: status === 'ready' ? 100 : Math.min(Math.round(progress * 100), 99),
  };
}

export async function requireExport(db: Queries, caller: Caller, id: string): Promise<ExportRow> {
  const where = { ...within(caller), id, ...unexpired() };
  const row = await db.export.findFirst({ where, omit: WITHOUT_LISTS });
  if (row) return row;
  throw new AppError('not_found', `There is no export ${id}. One lasts for an hour.`, {
    next: ASK_AGAIN,
  });
}

/** Not a key for one series, since an archive that others asked for may hold pictures of other series. */
const managesAll = ({ role, scopes, flowId }: Caller): boolean =>
  role === 'owner' && scopes.includes('write') && !flowId;

export async function cancelFor(
  { db, fileStore, exporter }: ExportServices,
  caller: Caller,
  id: string,
): Promise<ExportRow> {
  const row = await requireExport(db, caller, id);
  const requesterId = requesterIdOf(caller);
  const isMine = row.requesterIds.includes(requesterId);
  if (!isMine && isOpen(row) && !managesAll(caller))
    throw new AppError('forbidden', 'Someone else asked for this export.', {
      next: 'Ask them, or an owner of the workspace, to cancel it.',
    });
  const isCancelled = await db.$transaction(async (tx) => {
    const isWanted = await removeRequester(tx, id, requesterId);
    if (isMine && isWanted) return false;
    const { count } = await tx.export.updateMany({
      where: { id, status: { in: OPEN_STATUSES } },
      data: { status: 'cancelled', expiresAt: nextExpiry() },
    });
    return count > 0;
  });
  if (isCancelled) {
    exporter.abort(id);
    await removeExportFiles(fileStore, row);
  }
  return requireExport(db, caller, id);
}

export const cancelExport = defineOperation(
  cancelExportContract,
  async (services: ExportServices, { caller }, { exportId }) =>
    summaryOf(await cancelFor(services, caller, exportId)),
);

export const listExports = defineOperation(
  listExportsContract,
  async ({ db }: ExportServices, { caller }) => {
    const requesterId = requesterIdOf(caller);
    const mine = { requesterIds: { has: requesterId }, ...unexpired() };
    const others = managesAll(caller) ? [{ status: { in: OPEN_STATUSES } }] : [];
    const rows = await db.export.findMany({
      where: { ...within(caller), OR: [mine, ...others] },
      omit: WITHOUT_LISTS,
      orderBy: { createdAt: 'desc' },
      take: MAX_LISTED,
    });
    return {
      exports: rows.map((row) => ({
        ...summaryOf(row),
        isMine: row.requesterIds.includes(requesterId),
      })),
    };
  },
);
