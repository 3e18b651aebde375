import { FormData } from 'undici';
import { z } from 'zod';
import { attach } from './http/attach';
import { checkAccess } from './http/check-access';
import { GONE, readLink } from './http/download';
import { jsonBody, type HttpRequest, type Reply } from './http/exchange';
import { base64Schema } from './http/parse-json';
import { polling } from './http/polling';
import {
  classifyFailure,
  parseReply,
  quote,
  unreadable,
  type VendorError,
} from './http/read-reply';
import { sendOnce } from './http/send-once';
import type { Model } from './model.contract';
import { pixelSize } from './pixel-size';
import type { Bill, DrawRequest, Outcome, Provider } from './provider';
import { noImage } from './rejections';

const tokens = z.int().min(0);

const successSchema = z.object({
  data: z
    .array(z.object({ b64_json: base64Schema.nullish(), url: z.string().nullish() }))
    .nullish(),
  // A picture that was paid for must not be lost over a usage block that changed its shape.
  usage: z
    .object({
      input_tokens: tokens,
      output_tokens: tokens,
      input_tokens_details: z.object({ text_tokens: tokens, image_tokens: tokens }).optional(),
    })
    .optional()
    .catch(undefined),
});

const modelsSchema = z.object({ data: z.array(z.unknown()) });

const errorSchema = z.object({
  error: z.union([
    z.object({ message: z.string(), type: z.unknown().optional(), code: z.unknown().optional() }),
    // Other servers that speak this format give only the words.
    z.string().transform((message) => ({ message, type: undefined, code: undefined })),
  ]),
});

/** The second comes with a 400 and not a 429. */
const NO_CREDIT = ['insufficient_quota', 'billing_hard_limit_reached'];

function billOf(
  usage: z.infer<typeof successSchema>['usage'],
  { usdPerMillionTokens: rates }: Model,
): Bill {
  if (!usage || !rates) return { usage };
  const imageIn = usage.input_tokens_details?.image_tokens ?? 0;
  const millionths =
    (usage.input_tokens - imageIn) * rates.textIn +
    imageIn * rates.imageIn +
    usage.output_tokens * rates.imageOut;
  return { usage, costUsd: millionths / 1e6 };
}

function vendorError(reply: Reply, key?: string): VendorError | undefined {
  const error = parseReply(reply, errorSchema)?.error;
  if (!error) return undefined;
  const message = quote(error.message, key);
  if (error.code === 'moderation_blocked') return { message, meaning: 'moderation' };
  if (NO_CREDIT.some((name) => name === error.type || name === error.code))
    return { message, meaning: 'no_credit' };
  return { message };
}

function requestOf(request: DrawRequest): Pick<HttpRequest, 'body' | 'headers'> & { path: string } {
  const { model, prompt, references, mask } = request;
  const { width, height } = pixelSize(request);
  const fields = {
    model: model.providerModel,
    prompt,
    n: 1,
    size: `${width}x${height}`,
    ...(model.quality && { quality: model.quality }),
  };
  if (references.length === 0) return { path: '/images/generations', ...jsonBody(fields) };
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, String(value));
  references.forEach((reference, index) =>
    attach(body, 'image[]', `reference-${index + 1}`, reference),
  );
  if (mask) attach(body, 'mask', 'mask', mask);
  return { path: '/images/edits', body };
}

function outcomeOf(reply: Reply, model: Model, baseUrl: string, key?: string): Outcome {
  if (reply.status >= 300) return classifyFailure(reply, vendorError(reply, key));
  const result = parseReply(reply, successSchema, 'b64_json');
  if (!result) return unreadable(reply);
  const { b64_json: bytes, url } = result.data?.[0] ?? {};
  const bill = billOf(result.usage, model);
  if (bytes?.length) return { kind: 'completed', bytes, ...bill };
  if (!url) return { ...noImage(), ...bill };
  const link = readLink(url, `${baseUrl}/`);
  if (link.kind !== 'link') return { ...link, ...bill };
  return { kind: 'accepted', handle: { resultUrl: link.url }, ...bill };
}

/** OpenAI Images. It answers with the picture and keeps nothing, so a lost reply cannot be looked up. */
export function openAiProvider(key?: string, baseUrl = 'https://api.openai.com/v1'): Provider {
  const authorization = key ? { authorization: `Bearer ${key}` } : undefined;
  return {
    async submit(request) {
      const { path, headers, body } = requestOf(request);
      const reply = await sendOnce({
        url: baseUrl + path,
        headers: {
          ...headers,
          ...authorization,
          'x-client-request-id': request.attemptId,
        },
        body,
        timeoutMs: request.model.timeoutSeconds * 1000,
      });
      if (reply.kind !== 'reply') return reply;
      const requestId = reply.header('x-request-id');
      return {
        ...outcomeOf(reply, request.model, baseUrl, key),
        providerRequestId: requestId && quote(requestId, key),
      };
    },
    // Some servers answer with a link, which is all that their handle holds.
    poll: polling(async () => GONE),
    check: () =>
      checkAccess({ url: `${baseUrl}/models`, headers: authorization }, modelsSchema, (reply) =>
        vendorError(reply, key),
      ),
  };
}
