import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { setAdministratorContract } from './set-administrator.contract';

export const setAdministrator = defineOperation(
  setAdministratorContract,
  async ({ db }: Platform, _call, input) => {
    const { userId: id, isAdministrator } = input;
    await db.$transaction(async (tx) => {
      // Or two administrators could remove each other at the same moment.
      await tx.$executeRaw`SELECT FROM "Installation" FOR NO KEY UPDATE`;
      const { count } = await tx.user.updateMany({
        where: { id, memberships: { some: {} } },
        data: { isAdministrator },
      });
      if (count === 0) throw new AppError('not_found', `There is no member ${id}.`);
      if ((await tx.user.count({ where: { isAdministrator: true } })) === 0) {
        throw new AppError('forbidden', 'The last administrator cannot be removed.', {
          next: 'Make someone else an administrator first.',
        });
      }
      if (!isAdministrator) await tx.invitation.deleteMany({ where: { invitedById: id } });
    });
    return input;
  },
);
