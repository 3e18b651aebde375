import { z } from 'zod';
import { resetPassword } from '@/lib/accounts/reset-password';
import { audit } from '@/lib/admin/audit/audit';
import type { AssetServices } from '@/lib/assets/image-store';
import { AppError } from '@/lib/platform/errors';
import { emailSchema } from '@/lib/platform/fields.contract';
import { parseInput } from '@/lib/platform/parse-input';

type Data = Pick<AssetServices, 'db' | 'images'>;

/** The commands that need only the data, and so run the same in their own process or in a studio's. */
const DATA_COMMANDS = {
  audit: (data: Data) => audit(data),
  'reset-password': ({ db }: Data, input: unknown) =>
    resetPassword(db, parseInput(z.object({ email: emailSchema }), input).email),
};

export type DataCommand = keyof typeof DATA_COMMANDS;
export type ResultOf<Name extends DataCommand> = Awaited<ReturnType<(typeof DATA_COMMANDS)[Name]>>;

export async function runDataCommand(data: Data, name: string, input: unknown): Promise<unknown> {
  if (!Object.hasOwn(DATA_COMMANDS, name))
    throw new AppError('not_found', `There is no command ${name}.`);
  return DATA_COMMANDS[name as DataCommand](data, input);
}
