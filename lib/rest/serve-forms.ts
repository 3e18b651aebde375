import { z } from 'zod';
import { acceptInvitation } from '@/lib/accounts/invitations';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { confirmRestoreSchema } from '@/lib/operator/confirmation/confirm-studio.contract';
import { confirmWithToken } from '@/lib/operator/confirmation/restore-link';
import { setUpIsDone, setUpState, setUpWithToken } from '@/lib/operator/set-up';
import { setUpSchema } from '@/lib/operator/set-up.contract';
import { nameSchema, textUpTo } from '@/lib/platform/fields.contract';
import { jsonResponse, readJson } from '@/lib/platform/http';
import { parseInput } from '@/lib/platform/parse-input';
import type { Platform } from '@/lib/platform/platform';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import { MAX_FORM_BYTES, MAX_PASSWORD_LENGTH } from '@/lib/rules/limits';

/** POST /api/setup */
export async function serveSetUp(services: ProviderServices, request: Request): Promise<Response> {
  if ((await setUpState(services.db, '')) === 'done') throw setUpIsDone();
  const { token, defaultModel, ...administrator } = parseInput(
    setUpSchema,
    await readJson(request, MAX_FORM_BYTES),
  );
  await setUpWithToken(services, token, administrator, defaultModel);
  return jsonResponse({ email: administrator.email });
}

const acceptanceSchema = z.strictObject({
  token: textUpTo(200),
  name: nameSchema.optional(),
  password: textUpTo(MAX_PASSWORD_LENGTH),
});

/** POST /api/invitations */
export async function serveInvitation(
  { db, events }: Platform,
  request: Request,
): Promise<Response> {
  const acceptance = parseInput(acceptanceSchema, await readJson(request, MAX_FORM_BYTES));
  const joined = await acceptInvitation(db, acceptance);
  events.publish(joined.workspaceId, { type: 'members' });
  return jsonResponse(joined);
}

/** Anyone can post here. This is room for the ids of some thousands of people and keys. */
const MAX_CONFIRMATION_BYTES = 256 * 1024;

/** POST /api/restored */
export async function serveRestored(
  services: PurchaseServices,
  request: Request,
): Promise<Response> {
  const { token, ...exceptions } = parseInput(
    confirmRestoreSchema,
    await readJson(request, MAX_CONFIRMATION_BYTES),
  );
  return jsonResponse(await confirmWithToken(services, token, exceptions));
}
