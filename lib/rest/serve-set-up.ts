import { setUpIsDone, setUpState, setUpWithToken } from '@/lib/operator/set-up';
import { setUpSchema } from '@/lib/operator/set-up.contract';
import { jsonResponse, readJson } from '@/lib/platform/http';
import { parseInput } from '@/lib/platform/parse-input';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import { MAX_FORM_BYTES } from '@/lib/rules/limits';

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
