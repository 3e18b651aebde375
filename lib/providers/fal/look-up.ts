import { z } from 'zod';
import { seedOf } from '../drawing-parameters';
import { ask, expectReply } from '../http/ask';
import type { Server } from '../http/server';
import type { Accepted, Submission } from '../provider';
import { outputSchema, progressOf, requestIdSchema } from './replies';

/** Small, since each entry repeats its request with the reference pictures in it. */
const PAGE_SIZE = 10;
const MAX_PAGES = 20;
const CLOCK_SKEW_MS = 60_000;

const entrySchema = z.object({
  request_id: requestIdSchema,
  json_input: z.object({ seed: z.number(), prompt: z.string() }),
  json_output: outputSchema.nullish().catch(undefined),
});

const pageSchema = z.object({
  items: z.array(entrySchema.optional().catch(undefined)),
  next_cursor: z.string().nullish(),
});

function acceptedAs(entry: z.infer<typeof entrySchema>, endpoint: string): Accepted {
  const handle = { endpoint, requestId: entry.request_id };
  // The list keeps a result's link for longer than the queue does.
  const progress = entry.json_output && progressOf(entry.json_output, handle);
  return {
    kind: 'accepted',
    providerRequestId: entry.request_id,
    handle: (progress?.kind === 'pending' && progress.handle) || handle,
  };
}

/** Searches an endpoint's recent requests for the one with this attempt's seed and prompt. */
export async function lookUpAt(
  platform: Server,
  endpoint: string,
  submission: Submission,
  sentAt: Date,
): Promise<Accepted | null> {
  const seed = seedOf(submission);
  const givenUpAt = sentAt.getTime() + submission.model.timeoutSeconds * 1000;
  const query = new URLSearchParams({
    endpoint_id: endpoint,
    start: new Date(sentAt.getTime() - CLOCK_SKEW_MS).toISOString(),
    end: new Date(givenUpAt + CLOCK_SKEW_MS).toISOString(),
    expand: 'payloads',
    limit: String(PAGE_SIZE),
  });
  for (let page = 0; page < MAX_PAGES; page++) {
    const reply = await ask(platform, {
      url: `${platform.url}/v1/models/requests/by-endpoint?${query}`,
    });
    if (reply.status === 404) return null;
    const { items, next_cursor: cursor } = expectReply(reply, pageSchema);
    const found = items.find(
      (item) => item?.json_input.seed === seed && item.json_input.prompt === submission.prompt,
    );
    if (found) return acceptedAs(found, endpoint);
    if (!cursor) return null;
    query.set('cursor', cursor);
  }
  return null;
}
