import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { changeNameContract } from './change-name.contract';

export const changeName = defineOperation(
  changeNameContract,
  async ({ db, events }: Platform, { caller }, { name }) => {
    await db.user.update({ where: { id: caller.userId }, data: { name } });
    events.publish(caller.workspaceId, { type: 'members' });
    return {};
  },
);
