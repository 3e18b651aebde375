// An episode's `draft` is written by `imports/episodes/stored-base.ts`. An undo needs only each
// line's `kind`, and its `open`: the `<id>.<field>` that the next import has to ask about.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Edit } from '../versions/edits';

const recordSchema = z.looseObject({ kind: z.string(), open: z.array(z.string()) });

function recordIn(line: string): z.infer<typeof recordSchema> | undefined {
  try {
    return recordSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** The first release imported no lists, and wrote no JSON. */
const kindOf = (line: string): string => recordIn(line)?.kind ?? 'script';

function keysOf({ id, path, change, fields }: Edit): string[] {
  if (change === 'moved') return [`${id}.position`];
  if (change !== 'edited') return [`${id}.${path === 'shots' ? 'shot' : 'scene'}`];
  return Object.keys(fields).map((field) => `${id}.${field === 'scene' ? 'position' : field}`);
}

function reopened(line: string, edits: Edit[]): string {
  const record = recordIn(line);
  if (!record) return line;
  const keys = edits.filter(({ id }) => id).flatMap(keysOf);
  return JSON.stringify({ ...record, open: [...new Set([...record.open, ...keys])] });
}

/**
 * The `draft` once one version's edits are undone. An import's base goes back with it. If a later
 * import has replaced that, the undo would pass for edits by hand, and importing the same words
 * again would do nothing without saying why. So the next import asks about what was undone.
 */
export function draftWithout(draft: string[], edits: Edit[]): string[] {
  const values = edits.find(({ id }) => !id)?.fields.draft;
  if (!values) return draft;
  const [before, after] = [[values.before].flat().map(String), [values.after].flat().map(String)];
  if (isDeepStrictEqual(draft, after)) return before;
  return [...new Set([...before, ...draft].map(kindOf))].flatMap((kind) => {
    const own = (lines: string[]): string[] => lines.filter((line) => kindOf(line) === kind);
    if (isDeepStrictEqual(own(draft), own(after))) return own(before);
    if (isDeepStrictEqual(own(before), own(after))) return own(draft);
    return own(draft).map((line) => reopened(line, edits));
  });
}
