import { authenticate } from '@/lib/accounts/authenticate';
import { requireScope } from '@/lib/accounts/authorize';
import { storeUpload } from '@/lib/assets/uploads';
import type { Studio } from '@/lib/operations/studio';
import { invalidField } from '@/lib/platform/errors';
import { jsonResponse, streamBody } from '@/lib/platform/http';
import { MAX_AUDIO_BYTES, MAX_UPLOAD_BYTES } from '@/lib/platform/limits';

/** POST /api/v1/uploads */
export async function serveUpload(studio: Studio, request: Request): Promise<Response> {
  const caller = await authenticate(studio, request);
  if (caller.keyId) await studio.rateLimit.count(caller.keyId);
  requireScope(caller, 'write');
  if (/^multipart\//i.test(request.headers.get('content-type') ?? '')) {
    throw invalidField(
      '',
      'The body must be the file itself, and not a form.',
      'Send it as curl --data-binary @FILE does.',
    );
  }
  const isAudio = new URL(request.url).searchParams.get('for') === 'audio';
  const body = streamBody(request, isAudio ? MAX_AUDIO_BYTES : MAX_UPLOAD_BYTES);
  return jsonResponse(await storeUpload(studio, caller, body));
}
