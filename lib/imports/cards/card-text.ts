import { inflateSync } from 'node:zlib';
import { pngChunks } from '@/lib/assets/png-chunks';
import { MAX_IMPORT_BYTES } from '@/lib/rules/limits';

/** A V3 card carries a V2 copy of itself under the second. */
const KEYWORDS = ['ccv3', 'chara'];

/** `body` is what follows the chunk's keyword. */
function textOf(type: string, body: Buffer): string {
  const inflate = (packed: Buffer): Buffer =>
    inflateSync(packed, { maxOutputLength: MAX_IMPORT_BYTES });
  if (type === 'tEXt') return body.toString();
  if (type === 'zTXt') return inflate(body.subarray(1)).toString();
  // iTXt: two flags, a language and a translated keyword come first.
  const text = body.subarray(body.indexOf(0, body.indexOf(0, 2) + 1) + 1);
  return (body[0] ? inflate(text) : text).toString();
}

/** For each card in a PNG, best first, a function that gives its JSON or throws. */
export function cardTexts(png: Buffer): (() => string)[] {
  const found = new Map<string, () => string>();
  for (const { type, data } of pngChunks(png)) {
    if (!/^(tEXt|zTXt|iTXt)$/.test(type)) continue;
    const keywordEnd = data.indexOf(0);
    // An editor that appends a chunk leaves the older one before it.
    found.set(data.toString('latin1', 0, keywordEnd).toLowerCase(), () => {
      const text = textOf(type, data.subarray(keywordEnd + 1));
      return text.trimStart().startsWith('{') ? text : Buffer.from(text, 'base64').toString();
    });
  }
  return KEYWORDS.flatMap((keyword) => found.get(keyword) ?? []);
}
