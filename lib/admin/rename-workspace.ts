import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { renameWorkspaceContract } from './rename-workspace.contract';

export const renameWorkspace = defineOperation(
  renameWorkspaceContract,
  async ({ db, events }: Platform, { caller }, { name, workspaceId }) => {
    const id = await chosenWorkspace(db, caller, workspaceId);
    await db.workspace.update({ where: { id }, data: { name } });
    events.publish(id, { type: 'members' });
    return {};
  },
);
