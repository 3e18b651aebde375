import { setUpIsDone, setUpState, setUpWithToken } from '@/lib/admin/set-up';
import { setUpSchema } from '@/lib/admin/set-up.contract';
import { jsonResponse, readJson } from '@/lib/platform/http';
import { MAX_FORM_BYTES } from '@/lib/platform/limits';
import { parseInput } from '@/lib/platform/parse-input';
import type { Platform } from '@/lib/platform/platform';

/** POST /api/setup */
export async function serveSetUp({ db }: Platform, request: Request): Promise<Response> {
  if ((await setUpState(db, '')) === 'done') throw setUpIsDone();
  const { token, ...administrator } = parseInput(
    setUpSchema,
    await readJson(request, MAX_FORM_BYTES),
  );
  await setUpWithToken(db, token, administrator);
  return jsonResponse({ email: administrator.email });
}
