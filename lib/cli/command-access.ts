import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { request } from 'undici';
import { z } from 'zod';
import { messageOf, StartupError } from '@/lib/platform/errors';
import { writeOnce } from '@/lib/platform/files';
import { newSecret } from '@/lib/platform/ids';
import type { Settings } from '@/lib/platform/settings';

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

export async function askRunningStudio(settings: Settings, command: string): Promise<unknown> {
  try {
    const { url, token } = accessSchema.parse(
      JSON.parse(await readFile(accessFile(settings), 'utf8')),
    );
    const headers = { authorization: `Bearer ${token}` };
    // Reading every picture of a large studio takes as long as it takes.
    const { statusCode, body } = await request(`${url}/api/commands/${command}`, {
      method: 'POST',
      headers,
      headersTimeout: 0,
    });
    if (statusCode !== 200) throw new Error(`HTTP ${statusCode}`);
    return await body.json();
  } catch (error) {
    throw new StartupError(
      `The studio that holds ${settings.FLOW_STUDIO_DATA_DIR} did not answer (${messageOf(error)}): wait until it has started or stopped, and try again.`,
    );
  }
}
