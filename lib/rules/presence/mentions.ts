import { findByName } from '../names';
import { UNSPACED } from '../words/sentences';
import { matchesIn } from './matches';

const SYLLABLE = String.raw`[${UNSPACED}\p{sc=Hangul}]`;
/** A word, or a single character where names are not set off by spaces. */
const TOKEN = new RegExp(String.raw`${SYLLABLE}|(?:(?!${SYLLABLE})[\p{L}\p{N}\p{M}])+`, 'gu');
/** The same for plain English, and quicker. */
const ASCII_TOKEN = /[a-z\d]+/gi;
/** Bounds the work at each word. */
const MAX_TOKENS = 12;

export const tokensOf = (text: string): Set<string> => new Set(text.toUpperCase().match(TOKEN));

export interface Mention<Value> {
  value: Value;
  start: number;
  end: number;
}

interface Branch<Value> {
  /** Several names may have the same capitals, as Sıla and Sila do. */
  ends: { name: string; value: Value }[];
  next: Map<string, Branch<Value>>;
}

/** Finds any of these names in a text, in one pass. The longest wins, and of equals the first. */
export function mentionFinder<Value>(names: [string, Value][]): (text: string) => Mention<Value>[] {
  const root: Branch<Value> = { ends: [], next: new Map() };
  for (const [name, value] of names) {
    let branch = root;
    for (const token of name.toUpperCase().match(TOKEN) ?? []) {
      const next = branch.next.get(token) ?? { ends: [], next: new Map() };
      branch.next.set(token, next);
      branch = next;
    }
    if (branch.ends.every((one) => one.name !== name)) branch.ends.push({ name, value });
  }
  return (text) => {
    if (root.next.size === 0) return [];
    const tokens = matchesIn(text, /[^\0-\x7f]/.test(text) ? TOKEN : ASCII_TOKEN);
    const mentions: Mention<Value>[] = [];
    tokens.forEach(({ index: start }, first) => {
      if (start < (mentions.at(-1)?.end ?? 0)) return;
      let branch: Branch<Value> | undefined = root;
      let longest: Mention<Value> | undefined;
      for (let at = first; branch && at < first + MAX_TOKENS; at++) {
        const token = tokens[at];
        branch = token && branch.next.get(token[0].toUpperCase());
        if (!token || !branch) break;
        const { ends } = branch;
        const end = token.index + token[0].length;
        const named = (ends.length > 1 && findByName(ends, text.slice(start, end))) || ends[0];
        if (named) longest = { value: named.value, start, end };
      }
      if (longest) mentions.push(longest);
    });
    return mentions;
  };
}

const TITLE =
  /^(the|old|young|little|big|mrs?|ms|miss|dr|doctor|prof|professor|captain|officer|sergeant|detective|agent|sir|lord|lady|king|queen|aunt|uncle)\.?$/i;
/** "Art Girl" and "Mara's Mother" describe someone, and hold no name of theirs. */
const DESCRIBES = /\b(man|woman|boy|girl|kid|guy|voice|in|of|with)\b|['’]s\b|\d/i;

/** "Basalt" for Old Basalt, and "Mara" and "Voss" for Mara Voss, unless another name has them too. */
export function shortNames(names: string[]): [string, string][] {
  const owners = new Map<string, string | undefined>();
  for (const name of names) {
    for (const word of name.toUpperCase().split(' '))
      owners.set(word, owners.has(word) || DESCRIBES.test(name) ? undefined : name);
  }
  return [...owners].flatMap(([word, name]): [string, string][] =>
    name && word.length > 2 && !TITLE.test(word) && !/[()（）]/.test(word) ? [[word, name]] : [],
  );
}

/**
 * Whether a mention shows that someone is there. "Will" does, and "will" does not. "The woman"
 * and "Mara's coat" do only for someone who is known to be in the scene.
 */
export function weightOf(text: string, { start, end }: Mention<unknown>): 'sure' | 'weak' | 'none' {
  if (/^\p{Ll}/u.test(text.slice(start, end)))
    return /\b(the|an?|his|her|their) $/i.test(text.slice(Math.max(0, start - 7), start))
      ? 'weak'
      : 'none';
  return end - start < 2 || /^(['’]s\b|的|の)/i.test(text.slice(end, end + 3)) ? 'weak' : 'sure';
}
