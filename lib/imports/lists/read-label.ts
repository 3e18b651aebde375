import { LISTS, type ListName } from '../reading';
import { WORDS, type Meaning } from './vocabulary';

/** A longer cell is content. */
const MAX_LABEL_LENGTH = 60;
const MAX_LABEL_WORDS = 4;
/** These scripts put no space between words. */
const UNSPACED = /^[\p{sc=Han}\p{scx=Katakana}\p{sc=Hiragana}\p{sc=Hangul}]{2,}$/u;

export function wordsOf(text: string): string[] {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase()
    .replace(/(?<=\S)\s*\(.*\)/, '')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=..)s$/, ''));
}

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) =>
    words.split(', ').map((word) => [wordsOf(word).join(' '), meaning as Meaning]),
  ),
);
const UNSPACED_MEANINGS = [...MEANINGS].filter(([word]) => UNSPACED.test(word));

/** German joins them: Charaktername, Figurenbeschreibung. */
const COMPOUND = /^(.{3,}?)[ns]?(name|beschreibung|description)$/;

export interface Label {
  /** Set when the whole cell is one known term. */
  exact?: Meaning;
  /** What any of its words mean. */
  parts: Set<Meaning>;
}

/** Reads a cell as a header, a sheet's name or a type. */
export function readLabel(text: string): Label {
  const words = text.length > MAX_LABEL_LENGTH ? [] : wordsOf(text);
  const whole = words.join(' ');
  // "Character / Role", or the same word in two languages.
  const [first = '', second] = whole ? text.split(/[/\n]/) : [];
  const exact =
    MEANINGS.get(whole) ?? (second ? MEANINGS.get(wordsOf(first).join(' ')) : undefined);
  if (exact) return { exact, parts: new Set([exact]) };
  if (words.length > MAX_LABEL_WORDS) return { parts: new Set() };
  const spaced = words.flatMap((word) => [word, ...(COMPOUND.exec(word)?.slice(1) ?? [])]);
  const inside = UNSPACED_MEANINGS.filter(([word]) => whole.includes(word));
  return {
    parts: new Set([
      ...spaced.flatMap((word) => MEANINGS.get(word) ?? []),
      ...inside.map(([, meaning]) => meaning),
    ]),
  };
}

export function listOf({ parts }: Label): ListName | undefined {
  return LISTS.find((list) => parts.has(list));
}

/** What a column under this header holds. */
export function meaningOf(label: Label): Meaning | undefined {
  const { exact, parts } = label;
  if (exact) return exact;
  if (parts.has('other')) return 'other';
  return (['appearance', 'description', 'aliases', 'type', 'name'] as const).find((meaning) =>
    parts.has(meaning),
  );
}

/** "Name" or "npcName", but not a name or a description that happens to hold such a word. */
export function isSure(label: Label): boolean {
  return Boolean(label.exact ?? (listOf(label) && meaningOf(label)));
}
