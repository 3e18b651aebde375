import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { request, type Dispatcher } from 'undici';
import { z } from 'zod';
import { openFileStore } from '@/lib/assets/open-file-store';
import { writeOnce } from '@/lib/platform/files';
import { newSecret } from '@/lib/platform/ids';
import type { Settings } from '@/lib/platform/settings';
import { AppError, FolderLockedError, messageOf, StartupError } from '@/lib/rules/errors';
import {
  runDataCommand,
  type Data,
  type DataCommand,
  type ResultOf,
} from '@/lib/server/data-commands';
import { openData } from '@/lib/server/open-data';

/**
 * A running studio holds the embedded database, so commands go through it. Whoever can read this
 * file could read the database as well.
 */
function accessFile(settings: Settings): string {
  return join(settings.FLOW_STUDIO_DATA_DIR, 'command-access.json');
}

const accessSchema = z.object({ url: z.string(), token: z.string() });

/** Returns the token, which is new at each start. */
export async function offerCommandAccess(settings: Settings, url: string): Promise<string> {
  const token = newSecret();
  if (settings.DATABASE_URL) return token;
  await rm(accessFile(settings), { force: true });
  await writeOnce(accessFile(settings), JSON.stringify({ url, token }));
  return token;
}

type Answer = Dispatcher.ResponseData['body'];

export async function askRunningStudio(
  settings: Settings,
  command: string,
  input: object,
): Promise<Answer> {
  let refusal: { error: { message: string } };
  try {
    const { url, token } = accessSchema.parse(
      JSON.parse(await readFile(accessFile(settings), 'utf8')),
    );
    const { body, statusCode } = await request(`${url}/api/commands/${command}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(input),
      // Reading every picture of a large studio takes as long as it takes.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    if (statusCode === 200) return body;
    refusal = (await body.json()) as typeof refusal;
  } catch (error) {
    throw new StartupError(
      `The studio that holds ${settings.FLOW_STUDIO_DATA_DIR} did not answer (${messageOf(error)}): wait until it has started or stopped, and try again.`,
    );
  }
  throw new StartupError(refusal.error.message);
}

/** Opens the data for `directly`, or calls `throughStudio` if a studio holds it. */
export async function withStudioData<Result>(
  settings: Settings,
  purpose: 'change' | 'read',
  directly: (data: Data) => Promise<Result>,
  throughStudio: () => Promise<Result>,
): Promise<Result> {
  const fileStore = await openFileStore(settings);
  try {
    const { db, close } = await openData(settings, fileStore, purpose);
    return await directly({ db, fileStore }).finally(close);
  } catch (error) {
    if (error instanceof FolderLockedError) return throughStudio();
    throw error instanceof AppError ? new StartupError(error.message) : error;
  }
}

/** Runs a command on the data: directly, or through the studio that holds it. */
export function onStudioData<Name extends DataCommand>(
  settings: Settings,
  name: Name,
  input: object = {},
): Promise<ResultOf<Name>> {
  return withStudioData(
    settings,
    'change',
    (data) => runDataCommand(data, name, input),
    async () => (await askRunningStudio(settings, name, input)).json(),
  ) as Promise<ResultOf<Name>>;
}
