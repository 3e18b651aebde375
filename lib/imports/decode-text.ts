import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** What spreadsheets save. A short list gives the detector too little to choose among more. */
const ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'],
  ...['cp1252', 'cp1250', 'cp1251', 'mac-roman', 'koi8-r', 'cp866'],
  ...['euc_jis_2004', 'gb18030', 'big5hkscs', 'cp932', 'cp949'],
];

/** Null for what is not text. */
export function decodeText(bytes: Buffer): { text: string; warnings: string[] } | null {
  const isPlain = isUtf8(bytes) && !bytes.includes(0);
  const encoding = isPlain
    ? 'utf-8'
    : chardet.detect(bytes, { includeEncodings: ENCODINGS }).encoding;
  if (!encoding) return null;
  const text = iconv
    .decode(bytes, encoding.replace(/-sig$/i, '').replace(/^euc.jis.*/i, 'euc-jp'))
    .replace(/\r\n?/g, '\n');
  const guess = `The text is not UTF-8, and was read as ${encoding}. If names look wrong, save the file as UTF-8.`;
  return { text, warnings: /^utf/i.test(encoding) ? [] : [guess] };
}
