import { z } from 'zod';
import { ask, expectReply } from '../http/ask';
import { GONE, type Gone } from '../http/download';
import { jsonBody } from '../http/exchange';
import { quote } from '../http/read-reply';
import type { Progress } from '../provider';
import { failedAtProvider, noImage } from '../rejections';

/** The second item of an entry is its prompt's id. */
const queueEntries = z.array(z.array(z.unknown()));
export const queueSchema = z.object({ queue_running: queueEntries, queue_pending: queueEntries });

const fileSchema = z.object({
  filename: z.string(),
  subfolder: z.string().catch(''),
  type: z.string().catch('output'),
});

const messageSchema = z.tuple([z.string(), z.object({ exception_message: z.string().optional() })]);

const entrySchema = z.object({
  outputs: z.record(z.string(), z.object({ images: z.array(fileSchema).catch([]) })).catch({}),
  status: z
    .object({ status_str: z.string(), messages: z.array(messageSchema).catch([]) })
    .nullish(),
});
type HistoryEntry = z.infer<typeof entrySchema>;

/** It is `unseen` where the queue is not served, so that only its end can be noticed. */
type Whereabouts = 'waiting' | 'running' | 'absent' | 'unseen';

async function placeInQueue(baseUrl: string, promptId: string): Promise<Whereabouts> {
  const reply = await ask({ url: `${baseUrl}/queue` });
  if (reply.status === 404) return 'unseen';
  const queue = expectReply(reply, queueSchema);
  if (queue.queue_running.some(([, id]) => id === promptId)) return 'running';
  return queue.queue_pending.some(([, id]) => id === promptId) ? 'waiting' : 'absent';
}

/** Reads the queue before the history, so that a prompt which ends in between is not missed. */
export async function findPrompt(
  baseUrl: string,
  promptId: string,
): Promise<Whereabouts | HistoryEntry> {
  const place = await placeInQueue(baseUrl, promptId);
  const reply = await ask({ url: `${baseUrl}/history/${encodeURIComponent(promptId)}` });
  if (reply.status === 404) return place;
  return expectReply(reply, z.record(z.string(), entrySchema))[promptId] ?? place;
}

export async function askAbout(baseUrl: string, promptId: string): Promise<Progress | Gone> {
  const found = await findPrompt(baseUrl, promptId);
  if (found === 'absent') return GONE;
  if (typeof found === 'string') return { kind: 'pending' };

  const files = Object.values(found.outputs).flatMap(({ images }) => images);
  // The others are previews, which may show a reference or a draft.
  const saved = files.find(({ type }) => type === 'output');
  if (saved) {
    const resultUrl = `${baseUrl}/view?${new URLSearchParams(saved)}`;
    return { kind: 'pending', handle: { promptId, resultUrl } };
  }
  const messages = new Map(found.status?.messages);
  if (messages.has('execution_interrupted')) return { kind: 'stopped' };
  if (found.status?.status_str !== 'error') return noImage();
  const why = messages.get('execution_error')?.exception_message;
  return failedAtProvider(quote(why ?? "see ComfyUI's log."));
}

/** An interrupted prompt may finish all the same, so it is left to the history to say how it ended. */
export async function cancel(baseUrl: string, promptId: string): Promise<boolean> {
  const post = (path: string, body: object): Promise<unknown> =>
    ask({ method: 'POST', url: baseUrl + path, ...jsonBody(body) });
  await post('/queue', { delete: [promptId] });
  const found = await findPrompt(baseUrl, promptId);
  // Older versions interrupt whatever is running, whichever id they are given.
  if (found === 'running') await post('/interrupt', { prompt_id: promptId });
  return found === 'absent';
}
