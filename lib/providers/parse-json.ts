import { isAscii } from 'node:buffer';
import { randomUUID } from 'node:crypto';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** Nothing but a picture is this long. */
const LONG_BYTES = 64 * 1024;

/** Where the first long string without escapes starts and ends, if no escape comes before it. */
function longString(json: Buffer): [number, number] | undefined {
  for (let open = json.indexOf(QUOTE); open >= 0;) {
    const close = json.indexOf(QUOTE, open + 1);
    if (close < 0 || json[close - 1] === BACKSLASH) return undefined;
    if (close - open > LONG_BYTES) {
      const text = json.subarray(open + 1, close);
      return isAscii(text) && !text.includes(BACKSLASH) ? [open + 1, close] : undefined;
    }
    open = json.indexOf(QUOTE, close + 1);
  }
  return undefined;
}

/** As `JSON.parse`, which would scan a picture's megabytes of base64 twice more, and copy them. */
export function parseJson(json: Buffer): unknown {
  const [start, end] = longString(json) ?? [];
  if (start === undefined) return JSON.parse(json.toString());
  const mark = randomUUID();
  return JSON.parse(
    json.toString('utf8', 0, start) + mark + json.toString('utf8', end),
    (_key, value: unknown) => (value === mark ? json.toString('latin1', start, end) : value),
  );
}
