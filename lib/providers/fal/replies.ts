import { z } from 'zod';
import type { Reply } from '../http/exchange';
import { readLink } from '../http/read-link';
import { parseReply, quote, type VendorError } from '../http/read-reply';
import type { Handle, Progress } from '../provider';
import { moderated, noResult } from '../rejections';

export const requestIdSchema = z.string().regex(/^[!-~]{1,200}$/);

const file = z.object({ url: z.string() });

export const outputSchema = z.object({
  images: z.array(file).nullish(),
  image: file.nullish().catch(undefined),
  has_nsfw_concepts: z.array(z.boolean()).catch([]),
});

const modelErrorSchema = z
  .object({ msg: z.string(), type: z.unknown().optional(), loc: z.array(z.unknown()).catch([]) })
  .transform(({ msg, type, loc }) => {
    // "Field required" helps nobody without the field. Each path starts with "body".
    const field = loc.slice(1).join('.');
    return { type, msg: field ? `${field}: ${msg}` : msg };
  });

const errorSchema = z.object({
  detail: z.union([z.string(), z.array(modelErrorSchema)]),
});

/** The queue's own errors are a sentence, and a model's are a list. */
export function falError(
  reply: Reply,
  secrets: string[],
): (VendorError & { fromModel: boolean }) | undefined {
  const detail = parseReply(reply, errorSchema)?.detail;
  if (detail === undefined) return undefined;
  if (typeof detail === 'string') {
    const locked = reply.status === 403 && /locked|balance/i.test(detail);
    return {
      message: quote(detail, secrets),
      fromModel: false,
      ...(locked && { meaning: 'no_credit' }),
    };
  }
  const blocked = detail.some(({ type }) => type === 'content_policy_violation');
  const message = quote(detail.map(({ msg }) => msg).join(' '), secrets);
  return { message, fromModel: true, ...(blocked && { meaning: 'moderation' }) };
}

export function progressOf(output: z.infer<typeof outputSchema>, handle: Handle): Progress {
  // The picture beside this flag is a black stand-in.
  if (output.has_nsfw_concepts[0]) return moderated('the picture was withheld as unsafe.');
  const url = (output.images?.[0] ?? output.image)?.url;
  if (!url) return noResult('picture');
  const link = readLink(url);
  return link.kind === 'link'
    ? { kind: 'pending', handle: { ...handle, resultUrl: link.url } }
    : link;
}
