import { expect } from 'vitest';

/** Claude takes this many characters in a result, and Claude Code about this much text. */
const MAX_CHARACTERS = 150_000;
const MAX_TEXT_BYTES = 60_000;

export function expectToFit(result) {
  expect(result.isError ? result.content[0].text : '').toBe('');
  expect(Buffer.byteLength(result.content[0].text)).toBeLessThanOrEqual(MAX_TEXT_BYTES);
  expect(JSON.stringify(result).length).toBeLessThan(MAX_CHARACTERS);
  return result.structuredContent;
}

/** Follows `nextCursor` to the end, as an agent would. */
export async function readPages(mcp, tool, input, cursor?) {
  const pages = [];
  do {
    pages.push(expectToFit(await mcp.callTool(tool, { ...input, cursor })));
    cursor = pages.at(-1).nextCursor;
  } while (cursor);
  return pages;
}

function append(whole, part) {
  for (const [key, list] of Object.entries(part)) {
    if (!Array.isArray(list) || list.length === 0) continue;
    const last = whole[key].at(-1);
    const goesOn = last?.id && last.id === list[0].id;
    if (goesOn) append(last, list[0]);
    whole[key].push(...list.slice(goesOn ? 1 : 0));
  }
}

/** An entry that ends one page and starts the next goes on there. */
export function joinPages(pages) {
  const [{ truncated, rest, nextCursor, conversation_id, ...whole }, ...later] =
    structuredClone(pages);
  for (const page of later) append(whole, page);
  return whole;
}
