import { setTimeout as sleep } from 'node:timers/promises';
import { requireRoom } from '@/lib/assets/file-store';
import { signedQuery } from '@/lib/assets/preview-links';
import { within, type Caller } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { digestOf, newId } from '@/lib/platform/ids';
import { AppError, invalidField } from '@/lib/rules/errors';
import { noSuchEpisode } from '@/lib/series/episodes/load-episode';
import { readFlow } from '@/lib/series/read-flow';
import type { Export } from '@/prisma/client/client';
import { refuseDeleted } from './deleted-since';
import { roomFor } from './draft';
import { DRAFTERS } from './drafters';
import { exportFileContract, type ExportFormat, type ExportOptions } from './export-file.contract';
import { lastSignOfLife, nextExpiry, type ExportServices } from './exporter';
import { safeName } from './file-names';

const LINK_SECONDS = 15 * 60;
const RECHECK_EVERY_MS = 200;

const percentOf = (running: Export): number => Math.min(Math.floor(running.progress * 100), 99);

async function startExport(
  { db, fileStore, exporter }: ExportServices,
  caller: Caller,
  { flowId, format, ...options }: ExportOptions & { flowId?: string; format?: ExportFormat },
): Promise<string> {
  if (!flowId) throw invalidField('flowId', 'is needed, unless an exportId is given');
  const flow = await readFlow(db, caller, flowId);
  const { episodeId } = options;
  if (episodeId && !flow.episodes.some((one) => one.episodeId === episodeId))
    throw noSuchEpisode(flow, episodeId);
  if (!format) throw invalidField('format', `must be one of ${Object.keys(DRAFTERS).join(', ')}`);
  const draft = await DRAFTERS[format](db, flow, options, caller);
  const digest = digestOf([
    format,
    flow.version,
    draft.pictures.map(({ id }) => id),
    draft.contents,
    draft.warnings,
  ]);
  const running = await db.export.findFirst({
    where: { flowId, digest, status: 'running', aliveAt: { gt: lastSignOfLife() } },
  });
  if (running) return running.id;

  requireRoom(fileStore, roomFor(draft), 'export');
  const row = await db.export.create({
    data: {
      id: newId('export'),
      workspaceId: caller.workspaceId,
      flowId,
      digest,
      assetIds: [...new Set(draft.pictures.map(({ id }) => id))],
      episodeIds: draft.episodeIds,
      fileName: `${safeName(flow.name)} - ${draft.suffix}`,
      mimeType: draft.mimeType,
      warnings: draft.warnings,
      expiresAt: nextExpiry(),
    },
  });
  exporter.start(row, draft);
  return row.id;
}

async function requireExport({ db }: ExportServices, caller: Caller, id: string): Promise<Export> {
  const row = await db.export.findFirst({
    where: {
      ...within(caller),
      id,
      OR: [{ status: 'running' }, { expiresAt: { gt: new Date() } }],
    },
  });
  const next = 'Call export_file again with the flowId and the format.';
  if (!row)
    throw new AppError('not_found', `There is no export ${id}. One lasts for an hour.`, { next });
  await refuseDeleted(db, row);
  if (row.status === 'failed' || (row.status === 'running' && row.aliveAt < lastSignOfLife()))
    throw new AppError(
      'internal',
      row.failure ?? 'The export was cut short by a restart or a fault, such as a full disk.',
      { next },
    );
  return row;
}

export const exportFile = defineOperation(
  exportFileContract,
  async (services: ExportServices, { caller, signal, onProgress }, input) => {
    const { db, url, secret, closing } = services;
    const endAt = Date.now() + input.waitSeconds * 1000;
    const exportId = input.exportId ?? (await startExport(services, caller, input));
    let row = await requireExport(services, caller, exportId);
    // The row is polled, since another process may be the one that writes the file.
    while (row.status === 'running' && Date.now() < endAt && !signal.aborted && !closing.aborted) {
      onProgress?.(percentOf(row), 100, 'Making the file.');
      await sleep(RECHECK_EVERY_MS);
      row = await requireExport(services, caller, exportId);
    }
    const answer = { exportId, fileName: row.fileName, warnings: row.warnings };
    if (row.status === 'running')
      return {
        ...answer,
        progress: percentOf(row),
        next: `It is still being made. Call export_file with exportId "${exportId}".`,
      };

    await db.export.updateMany({
      where: { id: exportId },
      data: { expiresAt: nextExpiry() },
    });
    const expires = Math.floor(Date.now() / 1000) + LINK_SECONDS;
    return {
      ...answer,
      progress: 100,
      downloadUrl: `${url}/api/exports/${exportId}?${signedQuery(secret, exportId, caller, expires)}`,
      next: 'Download it within 15 minutes.',
    };
  },
);
