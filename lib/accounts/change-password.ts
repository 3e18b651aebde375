import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { changePasswordContract } from './change-password.contract';
import { replacePassword } from './reset-password';
import { requirePassword } from './sign-in';

export const changePassword = defineOperation(
  changePasswordContract,
  async ({ db }: Platform, { caller }, input) => {
    const user = await db.user.findUniqueOrThrow({ where: { id: caller.userId } });
    await requirePassword(db, user.email, input.currentPassword, 'currentPassword');
    await replacePassword(db, user, input.newPassword, caller.sessionId ?? undefined);
    return {};
  },
);
