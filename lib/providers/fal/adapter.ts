import { z } from 'zod';
import type { Model } from '../catalog/model.contract';
import { seedOf } from '../drawing-parameters';
import { fittingPictures } from '../fit-pictures';
import { InlineFile, jsonBody } from '../http/body';
import { checkAccess } from '../http/check-access';
import { polling } from '../http/polling';
import { notQueued } from '../http/read-relay';
import { classifyFailure, parseReply } from '../http/read-reply';
import { sendOnce } from '../http/send-once';
import { serverAt, type Server } from '../http/server';
import type { Connect, DrawRequest, Outcome } from '../provider';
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

/** A result's link is public, so it lasts only as long as a studio that is down may need it. */
const EXPIRY = {
  'x-fal-object-lifecycle-preference': JSON.stringify({ expiration_duration_seconds: 48 * 3600 }),
};

/** The plain endpoint would ignore reference pictures. */
function editEndpointOf({ providerModel }: Model): string {
  return providerModel.endsWith('/edit') ? providerModel : `${providerModel}/edit`;
}

function inputOf(request: DrawRequest): object {
  const { model, prompt, aspectRatio, references } = request;
  const pictures = references.map((file) => new InlineFile(file, `data:${file.mimeType};base64,`));
  return {
    prompt,
    num_images: 1,
    aspect_ratio: aspectRatio,
    seed: seedOf(request),
    ...(model.quality && { resolution: model.quality }),
    ...(pictures.length > 0 && { image_urls: pictures }),
  };
}

async function submit(queue: Server, request: DrawRequest): Promise<Outcome> {
  const { model, references } = request;
  const endpoint = references.length > 0 ? editEndpointOf(model) : model.providerModel;
  const reply = await sendOnce(queue, {
    url: `${queue.url}/${endpoint}`,
    // No X-Fal-No-Retry: fal reruns only what it does not bill, a wait for a free slot included.
    ...jsonBody(inputOf(request), EXPIRY),
    timeoutMs: model.timeoutSeconds * 1000,
  });
  if (reply.kind !== 'reply') return reply;
  if (reply.status >= 300) return classifyFailure(reply, falError(reply, queue.secrets));
  const queued = parseReply(reply, queuedSchema);
  if (!queued) return notQueued(reply, queue.secrets);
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
export const connectFal: Connect = ({ key, baseUrl }, { network }) => {
  const at = (usual: string): Server =>
    serverAt(network, baseUrl ?? usual, key, { authorization: `Key ${key}` });
  const queue = at('https://queue.fal.run');
  const platform = at('https://api.fal.ai');
  const picture = fittingPictures({
    submit: (request) => submit(queue, request),
    poll: polling(queue, (handle) => askAbout(queue, handle)),
    cancel: (handle) => cancel(queue, handle),
    lookUp: async (submission, sentAt) =>
      (await lookUpAt(platform, submission.model.providerModel, submission, sentAt)) ??
      lookUpAt(platform, editEndpointOf(submission.model), submission, sentAt),
  });
  return {
    adapters: { picture },
    check: () => checkAccess(platform, PRICE_PATH, pricesSchema, falError),
  };
};
