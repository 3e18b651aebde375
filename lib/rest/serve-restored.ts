import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { confirmRestoreSchema } from '@/lib/operator/confirmation/confirm-studio.contract';
import { confirmWithToken } from '@/lib/operator/confirmation/restore-link';
import { jsonResponse, readJson } from '@/lib/platform/http';
import { parseInput } from '@/lib/platform/parse-input';

/** Anyone can post here. This is room for the ids of some thousands of people and keys. */
const MAX_BYTES = 256 * 1024;

/** POST /api/restored */
export async function serveRestored(
  services: PurchaseServices,
  request: Request,
): Promise<Response> {
  const { token, ...exceptions } = parseInput(
    confirmRestoreSchema,
    await readJson(request, MAX_BYTES),
  );
  return jsonResponse(await confirmWithToken(services, token, exceptions));
}
