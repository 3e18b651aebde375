// Tells "Mara is soaked" and "her soaked coat" from "the soaked street".
import { isClothing } from '../words/spaced-words';
import { PART, type ConditionKind } from './condition-phrases';
import { adjoining, namedAt, subjectAt, type Sentence } from './whose';

const IS_PART = new RegExp(`^${PART}$`, 'i');
const OWNED_BEFORE = new RegExp(
  String.raw`(?:['’]s)? (?:\w+ )??(${PART}|[a-z]+) (?:(?:is|are|was|were|now|still|\w+ly) ){0,3}$`,
  'iy',
);
const NOUN_AFTER = new RegExp(String.raw`^ (${PART}\b|[a-z-]+)(?: ([a-z]+))?`, 'i');
/** After these the word is said of someone, and describes no noun that follows it. */
const GOES_ON =
  /^(?:and|but|from|to|with|in|on|at|by|after|as|now|again|all|through|onto|into|over|too|despite|under|like|when|while|except|\w+ing|\w+ly)$/i;
const LINKING =
  /\b(?:is|are|was|were|gets?|got|getting|looks?|stands?|sits?|lies|arrives?|enters?|emerges?|returns?|appears?|comes? (?:in|up|out|back|home)|(?:climb|crawl|walk|stumble|stagger|burst)s? (?:in|out)|ends? up) (?:(?:now|still|already|both|all|\w+ly|\w+ and) ){0,2}$/i;
const SET_OFF =
  /(?:^|[,(:–—] ?|-- ?)(?:(?:now|still|already|both|all|and|but|\w+ly|\w+ and) ){0,3}$/i;
const HANDLES_THING =
  /\b(?:lifts|picks up|(?:pulls|fishes|takes|holds) (?:out|up)|finds|unfolds|examines|(?:looks|stares) at) (?:the|an?|his|her) [\w -]+, $/i;
/** As in "at a table covered in flour". */
const DESCRIBED_THING =
  /\b(?:an? (?:[\w-]+ ){1,2}|(?:table|counter|floor|wall|desk|bench|bed|car|window|ground)s? )(?<!\b(?:and|but) )$/i;
export const OTHER_SUBJECT =
  /(?:^|[,;] |\b(?:but|and|which|that|as|where) )(?:(?:it|which|that)|(?:the|an?|its|every\w*)(?: [\w-]+){0,3}?) (?:is|are|was|were|gets?|looks?) (?:\w+ ){0,2}$/i;

interface Found {
  who: string[];
  words: string;
}

/** Whom an adjective is said of, and with which part of the body. Nobody for "the wet street". */
export function saidOf(
  sentence: Sentence,
  kind: ConditionKind,
  word: string,
  at: number,
): Found | undefined {
  const { text, refs } = sentence;
  const [lead, end] = [text.slice(Math.max(0, at - 80), at), at + word.length];
  const isTheirs = (noun: string): boolean =>
    noun === 'clothes' ||
    (kind === 'wet' ? noun === 'hair' : IS_PART.test(noun)) ||
    (kind !== 'bandaged' && isClothing(noun));
  const before = refs.findLast((ref) => ref.end <= at);
  const named = namedAt(sentence, end + 1);
  if (text[end] === ' ' && named.length > 0 && /\b(?:an?|the|very) $/i.test(lead))
    return { who: named, words: word };

  const [, noun = '', second = ''] = NOUN_AFTER.exec(text.slice(end, end + 50).toLowerCase()) ?? [];
  if (noun && !GOES_ON.test(noun)) {
    const part = [noun, second].find(isTheirs);
    const isOwned = before && /^(?:['’]s)? $/.test(text.slice(before.end, at));
    const isWorn = /(?:\b(?:with|in|has)(?: an?)?|,) $/.test(lead);
    // Clothes that are handled, as in "wrings out a wet shirt", are not worn.
    if (!part || !(isOwned || isWorn) || /\b(?:off|out of|up) \w+ $/.test(lead)) return undefined;
    return { who: isOwned ? before.who() : subjectAt(sentence, at), words: `${word} ${part}` };
  }

  OWNED_BEFORE.lastIndex = 0;
  const owned =
    before && at - before.end < 60
      ? OWNED_BEFORE.exec(text.slice(before.end, at))?.[1]?.toLowerCase()
      : undefined;
  if (before && owned && isTheirs(owned)) return { who: before.who(), words: `${owned} ${word}` };
  const bare = /, ((?:(?:left|right|one) )?[a-z]+) $/i.exec(lead)?.[1] ?? '';
  if (isTheirs(bare.replace('one ', '')))
    return { who: subjectAt(sentence, at), words: `${bare} ${word}` };
  const near = adjoining(sentence, at);
  if (near) return { who: near, words: word };
  const ownsOther =
    before &&
    owned &&
    /^(?:his|her|their)$|['’]s$/i.test(
      text.slice(before.start, before.end + 2).replace(/ \w?$/, ''),
    );
  if (ownsOther || OTHER_SUBJECT.test(lead)) return undefined;
  if (DESCRIBED_THING.test(lead) && !LINKING.test(lead)) return undefined;
  if (HANDLES_THING.test(lead) && !/skin|bone|bleed/.test(word)) return undefined;
  return LINKING.test(lead) ||
    SET_OFF.test(lead) ||
    /\w (?:and|but) $/.test(lead) ||
    / (?:to the|wet|in|with)\b/.test(word)
    ? { who: subjectAt(sentence, at), words: word }
    : undefined;
}
