import { Readable } from 'node:stream';
import { z } from 'zod';
import { resetPassword } from '@/lib/accounts/reset-password';
import type { AssetServices } from '@/lib/assets/file-store';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { announceCancels } from '@/lib/jobs/state/cancel-jobs';
import type { JobRow } from '@/lib/jobs/state/job-row';
import { audit } from '@/lib/operator/audit/audit';
import { takeBackup } from '@/lib/operator/backup/take-backup';
import { emailSchema } from '@/lib/platform/fields.contract';
import { jsonResponse, lastPathSegment, readJson } from '@/lib/platform/http';
import { logError } from '@/lib/platform/log';
import { parseInput } from '@/lib/platform/parse-input';
import { AppError } from '@/lib/rules/errors';
import { listKeysOf, revokeKeysOf } from '@/lib/team/keys-of-person';

export interface Data extends Pick<AssetServices, 'db' | 'fileStore'> {
  /** In a running studio, where someone may be waiting for these jobs. */
  onCancelled?(jobs: JobRow[]): void;
}

const personSchema = z.object({ email: emailSchema, revokeKeys: z.boolean().default(false) });

/** The commands that need only the data, and so run the same in their own process or in a studio's. */
const DATA_COMMANDS = {
  audit: (data: Data) => audit(data),
  'list-keys': ({ db }: Data, input: unknown) =>
    listKeysOf(db, parseInput(personSchema, input).email),
  async 'reset-password'({ db, onCancelled }: Data, input: unknown) {
    const { email, revokeKeys } = parseInput(personSchema, input);
    // First, so that whoever knew the old password can make no more keys.
    const reset = await resetPassword(db, email);
    const jobs = revokeKeys ? await revokeKeysOf(db, email) : [];
    onCancelled?.(jobs);
    return reset;
  },
};

export type DataCommand = keyof typeof DATA_COMMANDS;
export type ResultOf<Name extends DataCommand> = Awaited<ReturnType<(typeof DATA_COMMANDS)[Name]>>;

export async function runDataCommand(data: Data, name: string, input: unknown): Promise<unknown> {
  if (!Object.hasOwn(DATA_COMMANDS, name))
    throw new AppError('not_found', `There is no command ${name}.`);
  return DATA_COMMANDS[name as DataCommand](data, input);
}

/** Answers a command that reached the running studio. A backup that fails breaks the connection. */
export async function serveCommand(studio: PurchaseServices, request: Request): Promise<Response> {
  const name = lastPathSegment(request);
  const input = await readJson(request);
  const data: Data = { ...studio, onCancelled: (jobs) => announceCancels(studio, jobs) };
  if (name !== 'backup') return jsonResponse(await runDataCommand(data, name, input));
  const { passphrase } = parseInput(z.object({ passphrase: z.string().optional() }), input);
  const bytes = Readable.from(takeBackup(studio, passphrase), { objectMode: false });
  bytes.on('error', (error) => logError('A backup was not finished', error));
  // Counted in chunks, since the default limit would apply backpressure only after thousands of
  // pictures.
  const body = Readable.toWeb(bytes, { strategy: { highWaterMark: 1 } });
  return new Response(body as ReadableStream<Uint8Array>, {
    headers: { 'content-type': 'application/octet-stream' },
  });
}
