import { chosenWorkspace } from '@/lib/accounts/workspaces';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { createWorkspaceContract, renameWorkspaceContract } from './workspaces.contract';

/** A workspace with an empty wallet and its maker as a member. Returns its id. */
export async function insertWorkspace(db: Queries, name: string, userId: string): Promise<string> {
  const { id } = await db.workspace.create({
    data: {
      id: newId('ws'),
      name,
      wallet: { create: {} },
      memberships: { create: { userId, role: 'owner' } },
    },
  });
  return id;
}

export const createWorkspace = defineOperation(
  createWorkspaceContract,
  async ({ db }: Platform, { caller }, { name }) => ({
    workspaceId: await insertWorkspace(db, name, caller.userId),
  }),
);

export const renameWorkspace = defineOperation(
  renameWorkspaceContract,
  async ({ db, events }: Platform, { caller }, { name, workspaceId }) => {
    const id = await chosenWorkspace(db, caller, workspaceId);
    await db.workspace.update({ where: { id }, data: { name } });
    events.publish(id, { type: 'members' });
    return {};
  },
);
