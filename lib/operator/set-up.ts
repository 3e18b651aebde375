import { nameFromAddress, normaliseEmail } from '@/lib/accounts/addresses';
import { storeApiKey } from '@/lib/accounts/api-keys';
import { hashPassword } from '@/lib/accounts/passwords';
import { transfer } from '@/lib/credits/ledger';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { SCOPES } from '@/lib/platform/fields.contract';
import { newId, newSecret, sha256 } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { readFirstStart } from '@/lib/platform/settings';
import { chooseModel, readCatalog, type ProviderServices } from '@/lib/providers/catalog/catalog';
import { makeDefault } from '@/lib/providers/catalog/default-model';
import { AppError } from '@/lib/rules/errors';
import { insertWorkspace } from '@/lib/team/workspaces';
import type { NewAdministrator } from './set-up.contract';

const STARTING_CREDITS = 1000;

export type SetUpState = 'open' | 'wrong_token' | 'done';

async function hasAdministrator(db: Queries): Promise<boolean> {
  return (await db.user.count({ where: { isAdministrator: true } })) > 0;
}

export async function setUpState(db: Queries, token: string): Promise<SetUpState> {
  if (await hasAdministrator(db)) return 'done';
  return (await db.installation.count({ where: { setUpTokenHash: sha256(token) } }))
    ? 'open'
    : 'wrong_token';
}

/** Makes the first administrator and workspace. False if somebody else was faster. */
async function createFirstAdministrator(
  db: Database,
  administrator: NewAdministrator,
  { key, defaultModel }: { key?: string; defaultModel?: string },
): Promise<boolean> {
  const email = normaliseEmail(administrator.email);
  const name = administrator.name ?? nameFromAddress(email);
  const passwordHash = await hashPassword(administrator.password);
  return db.$transaction(async (tx) => {
    // This also locks the row, so that of two racing set-ups the second sees the first.
    await tx.installation.updateMany({ data: { setUpTokenHash: null } });
    if (await hasAdministrator(tx)) return false;
    const { id: userId } = await tx.user.create({
      data: { id: newId('usr'), email, name, passwordHash, isAdministrator: true },
    });
    const workspaceId = await insertWorkspace(tx, 'Studio', userId);
    await transfer(tx, workspaceId, [
      { kind: 'grant', credits: STARTING_CREDITS, reason: 'Starting credits', userId },
    ]);
    if (defaultModel) await makeDefault(tx, defaultModel);
    if (key)
      await storeApiKey(tx, {
        key,
        name: 'Administrator key',
        scopes: SCOPES,
        workspaceId,
        userId,
      });
    return true;
  });
}

export function setUpIsDone(): AppError {
  return new AppError('not_found', 'This studio has been set up already.', { next: 'Sign in.' });
}

export async function setUpWithToken(
  { db, providers }: ProviderServices,
  token: string,
  administrator: NewAdministrator,
  defaultModel?: string,
): Promise<void> {
  if ((await setUpState(db, token)) === 'wrong_token') {
    throw new AppError(
      'forbidden',
      'This set-up link is not valid: each start of the studio replaces it.',
      {
        next: 'Open the link that the studio printed at its latest start.',
      },
    );
  }
  if (defaultModel)
    chooseModel(await readCatalog(db, providers), 'picture', defaultModel, 'defaultModel');
  if (!(await createFirstAdministrator(db, administrator, { defaultModel }))) throw setUpIsDone();
}

/** At start: makes the administrator from the settings, or returns a new one-time link to do so. */
export async function prepareSetUp({ db, settings, url }: Platform): Promise<string | null> {
  if (await hasAdministrator(db)) return null;
  const unattended = readFirstStart(settings);
  if (unattended) {
    const { FLOW_STUDIO_ADMIN_EMAIL: email, FLOW_STUDIO_ADMIN_PASSWORD: password } = unattended;
    await createFirstAdministrator(
      db,
      { email, password },
      { key: unattended.FLOW_STUDIO_ADMIN_KEY },
    );
    return null;
  }
  const token = newSecret();
  await db.installation.updateMany({ data: { setUpTokenHash: sha256(token) } });
  return `${url}/setup?token=${token}`;
}
