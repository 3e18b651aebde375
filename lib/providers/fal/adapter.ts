import { z } from 'zod';
import { checkAccess } from '../http/check-access';
import { jsonBody } from '../http/exchange';
import { polling } from '../http/polling';
import { classifyFailure, parseReply, unreadable } from '../http/read-reply';
import { sendOnce } from '../http/send-once';
import type { Model } from '../model.contract';
import type { DrawRequest, Outcome, Provider } from '../provider';
import { seedOf } from '../seed';
import { keyHeader, type FalAccount } from './account';
import { askAbout, cancel } from './follow';
import { lookUpAt } from './look-up';
import { falError, requestIdSchema } from './replies';

const link = z.url({ normalize: true }).catch('');

const queuedSchema = z.object({
  request_id: requestIdSchema,
  status_url: link,
  response_url: link,
  cancel_url: link,
});

/** The queue has nothing that is free, but a model's price is told only to a valid key. */
const PRICE_PATH = '/v1/models/pricing?endpoint_id=fal-ai/flux/dev';
const pricesSchema = z.object({ prices: z.array(z.unknown()) });

/** The plain endpoint would ignore reference pictures. */
function editEndpointOf({ providerModel }: Model): string {
  return providerModel.endsWith('/edit') ? providerModel : `${providerModel}/edit`;
}

function inputOf(request: DrawRequest): object {
  const { model, prompt, aspectRatio, references } = request;
  const pictures = references.map(
    ({ mimeType, bytes }) => `data:${mimeType};base64,${bytes.toString('base64')}`,
  );
  return {
    prompt,
    num_images: 1,
    aspect_ratio: aspectRatio,
    seed: seedOf(request),
    ...(model.quality && { resolution: model.quality }),
    ...(pictures.length > 0 && { image_urls: pictures }),
  };
}

async function submit(account: FalAccount, request: DrawRequest): Promise<Outcome> {
  const { model, references } = request;
  const endpoint = references.length > 0 ? editEndpointOf(model) : model.providerModel;
  const reply = await sendOnce({
    url: `${account.queueUrl}/${endpoint}`,
    // No X-Fal-No-Retry: fal reruns only what it does not bill, a wait for a free slot included.
    ...jsonBody(inputOf(request), keyHeader(account)),
    timeoutMs: model.timeoutSeconds * 1000,
  });
  if (reply.kind !== 'reply') return reply;
  if (reply.status >= 300) return classifyFailure(reply, falError(reply, account.key));
  const queued = parseReply(reply, queuedSchema);
  if (!queued) return unreadable(reply);
  const handle = {
    endpoint,
    requestId: queued.request_id,
    statusUrl: queued.status_url,
    responseUrl: queued.response_url,
    cancelUrl: queued.cancel_url,
  };
  return { kind: 'accepted', handle, providerRequestId: queued.request_id };
}

/** fal's queue. A `baseUrl` stands in for both of fal's hosts. */
export function falProvider(key: string, baseUrl?: string): Provider {
  const account = {
    key,
    queueUrl: baseUrl ?? 'https://queue.fal.run',
    platformUrl: baseUrl ?? 'https://api.fal.ai',
  };
  return {
    submit: (request) => submit(account, request),
    poll: polling((handle) => askAbout(account, handle)),
    cancel: (handle) => cancel(account, handle),
    lookUp: async (submission, sentAt) =>
      (await lookUpAt(account, submission.model.providerModel, submission, sentAt)) ??
      lookUpAt(account, editEndpointOf(submission.model), submission, sentAt),
    check: () =>
      checkAccess(
        { url: account.platformUrl + PRICE_PATH, headers: keyHeader(account) },
        pricesSchema,
        (reply) => falError(reply, key),
      ),
  };
}
