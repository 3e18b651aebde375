import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { hashPassword } from './passwords';
import { changeNameContract, changePasswordContract } from './profile.contract';
import { replacePassword } from './reset-password';
import { lockPassword, requirePassword, wrongPassword } from './sign-in';

export const changeName = defineOperation(
  changeNameContract,
  async ({ db, events }: Platform, { caller }, { name }) => {
    await db.user.update({ where: { id: caller.userId }, data: { name } });
    events.publish(caller.workspaceId, { type: 'members' });
    return {};
  },
);

export const changePassword = defineOperation(
  changePasswordContract,
  async ({ db }: Platform, { caller }, input) => {
    const { email } = await db.user.findUniqueOrThrow({ where: { id: caller.userId } });
    const user = await requirePassword(db, email, input.currentPassword, 'currentPassword');
    const passwordHash = await hashPassword(input.newPassword);
    await db.$transaction(async (tx) => {
      if (!(await lockPassword(tx, user))) throw wrongPassword('currentPassword');
      await replacePassword(tx, user, passwordHash, caller.sessionId ?? undefined);
    });
    return {};
  },
);
