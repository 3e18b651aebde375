import type { Person } from '../look';
import { firstMeaning, lexicon, wordSet } from './words';

type Age = Person['age'];

const NUMBERS = lexicon<number>([
  ['one two three four five six seven eight nine ten eleven twelve', 8],
  ['thirteen fourteen fifteen sixteen seventeen teens', 15],
  ['eighteen nineteen twenty thirty forty fifty twenties thirties forties fifties', 30],
  ['sixty seventy eighty ninety hundred sixties seventies eighties nineties', 70],
]);

const AGE_ADJECTIVES = lexicon<Age>([
  ['teen teenage teenaged teenager adolescent', 'teen'],
  ['elderly elder older retired wrinkled wizened', 'elder'],
  ['adult middleaged', 'adult'],
]);

const AGE_NOUNS = lexicon<Age>([
  ['child kid toddler boy girl schoolboy schoolgirl baby', 'child'],
  ['grandmother grandma granny grandfather grandpa pensioner', 'elder'],
  ['man woman lady gentleman', 'adult'],
]);

const OLD = wordSet('old older aged ageing aging ancient');
const YEARS = wordSet('year years yr');
const BEFORE_DECADE = wordSet('his her their early mid late');

/** A stated number outranks an adjective. */
export function readAge(words: string[], personWords: string[]): Age | undefined {
  const years = statedYears(words);
  if (years !== undefined) {
    if (years < 13) return 'child';
    if (years < 18) return 'teen';
    return years < 60 ? 'adult' : 'elder';
  }
  // "Old" counts only beside the person, since coats and boats are old too.
  if (personWords.some((word) => OLD.has(word))) return 'elder';
  return firstMeaning(words, AGE_ADJECTIVES);
}

/** Weaker than a stated or a kept age: "give the woman a hat" does not make a grandmother younger. */
export function readImpliedAge(personWords: string[]): Age | undefined {
  return firstMeaning(personWords, AGE_NOUNS);
}

function statedYears(words: string[]): number | undefined {
  for (const [index, word] of words.entries()) {
    const value = /^\d/.test(word) ? parseInt(word, 10) : NUMBERS.get(word);
    if (value === undefined) continue;
    const [previous = '', next = '', afterNext = ''] = [-1, 1, 2].map((by) => words[index + by]);
    if (YEARS.has(next) && afterNext === 'old') return Math.max(value, NUMBERS.get(previous) ?? 0);
    if (previous === 'aged' || previous === 'age' || next === 'yo') return value;
    if (word.endsWith('s') && BEFORE_DECADE.has(previous)) return value;
    if (/^\d\d?$/.test(word) && previous === ',' && /^[,.]?$/.test(next)) return value;
  }
  return undefined;
}
