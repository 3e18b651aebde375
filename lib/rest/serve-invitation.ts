import { z } from 'zod';
import { acceptInvitation } from '@/lib/accounts/invitations';
import { nameSchema, textUpTo } from '@/lib/platform/fields.contract';
import { jsonResponse, readJson } from '@/lib/platform/http';
import { parseInput } from '@/lib/platform/parse-input';
import type { Platform } from '@/lib/platform/platform';
import { MAX_FORM_BYTES, MAX_PASSWORD_LENGTH } from '@/lib/rules/limits';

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
