import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { readScopes } from './api-keys';
import { listApiKeysContract } from './list-api-keys.contract';
import { chosenWorkspace } from './workspaces';

export const listApiKeys = defineOperation(
  listApiKeysContract,
  async ({ db }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.apiKey.findMany({ ...page, where: { ...page.where, workspaceId, revokedAt: null } }),
    );
    const keys = rows.map((row) => ({
      keyId: row.id,
      name: row.name,
      scopes: readScopes(row.scopes),
      lastFour: row.lastFour,
      createdAt: row.createdAt.toISOString(),
      lastUsedAt: row.lastUsedAt?.toISOString(),
    }));
    return { keys, nextCursor };
  },
);
