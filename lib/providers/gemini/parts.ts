import { z } from 'zod';
import { resultAt, resultIn } from '../http/read-link';
import { words } from '../http/read-reply';
import type { Outcome } from '../provider';

const inlineData = z.object({ data: z.string() }).optional().catch(undefined);
const fileData = z.object({ fileUri: words, file_uri: words }).optional().catch(undefined);

export const partSchema = z.object({
  text: words,
  thought: z.boolean().nullish(),
  inlineData,
  inline_data: inlineData,
  fileData,
  file_data: fileData,
});
type Part = z.infer<typeof partSchema>;

/** Between Markdown's brackets it may run over several lines. */
const DATA_URL = /(?<=\()data:image\/[\w.+-]+;base64,[^)"]+|data:image\/[\w.+-]+;base64,[\w+/=-]+/g;
const MARKDOWN_IMAGE = /!\[[^\]]{0,500}\]\(\s*<?(https?:\/\/[^\s<>)]+)/g;

/** Google gives a picture as inline data. Relays also give it as a file's link, or in the text. */
export function pictureIn(parts: Part[], { isRelay }: { isRelay: boolean }): Outcome | undefined {
  const inline = parts
    .map((part) => (part.inlineData ?? part.inline_data)?.data)
    .findLast((data) => data?.length);
  if (inline) return resultIn(inline);
  // In Google's own answer, an address can only be one that the model made up.
  if (!isRelay) return undefined;
  const files = parts.map((part) => part.fileData ?? part.file_data);
  const text = parts.map((part) => part.text ?? '').join('');
  const address =
    files.map((file) => file?.fileUri ?? file?.file_uri).findLast(Boolean) ??
    text.match(DATA_URL)?.at(-1) ??
    [...text.matchAll(MARKDOWN_IMAGE)].at(-1)?.[1];
  return address ? resultAt(address) : undefined;
}
