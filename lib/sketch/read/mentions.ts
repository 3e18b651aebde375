import { wordSet } from './words';

/** A noun with the words that describe it, whether before ("red hair") or after ("hair is red"). */
export interface Mention {
  noun: string;
  before: string[];
  after: string[];
  negated: boolean;
}

const JOINERS = wordSet(', and');
const LINKS = wordSet('is are was in of dyed turned to into worn cut tied : (');
const NEGATORS = wordSet('no not without never remove removes lose doesnt isnt hasnt shave minus');
const BOUNDARIES = wordSet(`. ; : ! ? ( ) a an the his her their its he she they him them with
  without over under beneath on in of at by to from for has have had who that but or no is are`);
const ENDS_NEGATION = wordSet('. , ; : ! ? and but with in');
const CARRIES_NEGATION = wordSet('or nor');
const WEARING = wordSet('wear wears wearing');
/** No noun has more describing words than this, which also keeps reading linear in the text. */
const MAX_DESCRIBING_WORDS = 10;

export function findMentions(words: string[], isNoun: (word: string) => boolean): Mention[] {
  const mentions: Mention[] = [];
  let unclaimed = 0;
  let negated = false;

  words.forEach((word, index) => {
    if (NEGATORS.has(word)) negated = true;
    else if (ENDS_NEGATION.has(word)) negated = false;
    if (!isNoun(word)) return;

    const before = wordsBefore(
      words.slice(Math.max(unclaimed, index - MAX_DESCRIBING_WORDS), index),
    );
    const following = words.slice(index + 1, index + 2 + MAX_DESCRIBING_WORDS);
    const after = wordsAfter(following, isNoun, index === 0);
    mentions.push({ noun: word, before, after, negated: negated || following[0] === 'off' });
    unclaimed = index + 1 + after.length;
    negated &&= WEARING.has(word) || CARRIES_NEGATION.has(following[0] ?? '');
  });
  return mentions;
}

function wordsBefore(preceding: string[]): string[] {
  return preceding.slice(preceding.findLastIndex((word) => BOUNDARIES.has(word)) + 1);
}

/**
 * Takes the words up to a boundary, but leaves those that lead into the next noun. A noun that
 * opens the text may be a title, as in "spacesuit. Orange all over", so it reads past a full stop.
 */
function wordsAfter(
  following: string[],
  isNoun: (word: string) => boolean,
  isTitle: boolean,
): string[] {
  const [first = ''] = following;
  if (first === 'and') return [];
  let settled = 0;
  for (const [index, word] of following.entries()) {
    // After a comma, "short, curly hair" is all the next noun's.
    if (isNoun(word)) return first === ',' ? [] : following.slice(0, settled);
    if (JOINERS.has(word)) settled = index;
    const opens = index === 0 && isTitle && word === '.';
    const links =
      index <= 1 && first !== ',' && (LINKS.has(word) || (word === 'a' && first === 'is'));
    if (BOUNDARIES.has(word) && !opens && !links) return following.slice(0, index);
  }
  return following;
}

export function describingWords({ before, after }: Mention): string[] {
  return [...before, ',', ...after];
}
