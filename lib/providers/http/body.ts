import { File } from 'node:buffer';
import { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import type { FormData } from 'undici';
import type { InputFile } from '../provider';
import type { HttpRequest } from './exchange';

/** A multiple of three, so that the slices' base64 can be joined. */
const SLICE_BYTES = 3 * 2 ** 16;

/** Stands in a JSON body for the base64 of a file, after a prefix such as a data URL's. */
export class InlineFile {
  constructor(
    readonly file: InputFile,
    readonly prefix = '',
  ) {}
}

/** Files are read and encoded one at a time as the body is sent, so the body is never in memory. */
export function jsonBody(
  value: unknown,
  more: Record<string, string> = {},
): Pick<HttpRequest, 'headers' | 'body'> {
  const headers = { ...more, 'content-type': 'application/json' };
  const marker = crypto.randomUUID();
  const files: InputFile[] = [];
  const json = JSON.stringify(value, (_key, inner: unknown) => {
    if (!(inner instanceof InlineFile)) return inner;
    files.push(inner.file);
    return inner.prefix + marker;
  });
  if (files.length === 0) return { headers, body: json };

  const texts = json.split(marker);
  async function* parts(): AsyncGenerator<string> {
    for (const [index, text] of texts.entries()) {
      yield text;
      const bytes = (await files[index]?.read()) ?? Buffer.alloc(0);
      for (let at = 0; at < bytes.length; at += SLICE_BYTES)
        yield bytes.toString('base64', at, at + SLICE_BYTES);
    }
  }
  // With its length known, a body that breaks off is never taken for a whole request.
  const length = files.reduce(
    (sum, { size }) => sum + 4 * Math.ceil(size / 3),
    Buffer.byteLength(texts.join('')),
  );
  return {
    headers: { ...headers, 'content-length': String(length) },
    body: Readable.from(parts(), { objectMode: false }),
  };
}

/** Adds a file to a form, under a name that ends as its type does. It is read when its turn to be sent comes. */
export function attach(form: FormData, field: string, name: string, file: InputFile): void {
  const type = file.mimeType;
  async function* chunks(): AsyncGenerator<Buffer> {
    yield await file.read();
  }
  const unread = new File([], `${name}.${type.split('/')[1]}`, { type });
  form.append(
    field,
    Object.defineProperties(unread, {
      size: { value: file.size },
      stream: { value: () => ReadableStream.from(chunks()) },
    }),
  );
}
