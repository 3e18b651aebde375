import type { Slot } from '../words/garments';
import { isArticle, isLink, isQuality } from '../words/spaced-words';
import { garmentsIn, isColour, lastPart, slotAt, SYLLABIC, wordsIn, type Word } from './words';

/** One thing that is worn, in the writer's words. */
export interface Garment {
  text: string;
  noun: string;
  slot: Slot;
}

/** Words with no garment in them, as in "dressed as a pirate", stand for all that is worn. */
export function garmentOf(text: string): Garment {
  const { noun = text.toLowerCase(), slot = 'whole' } = garmentsIn(text)[0] ?? {};
  return { text, noun, slot };
}

/** Words for the very same garment. */
const SYNONYMS = [
  /^(?:dress|frock|gown)$/,
  /^(?:sweater|jumper|pullover|jersey)$/,
  /^(?:pyjamas|pajamas|pjs)$/,
  /^(?:tux|tuxedo)$/,
  /^(?:bath)?robes?$/,
  /^armou?r$/,
];
/** "Her coat" may be any of its family, though "a coat" is no parka. */
const FAMILIES = [
  /(?:coat|jacket|parka|anorak|slicker|oilskins?|windbreaker|blazer|cagoule)$/,
  /dress$|gown$/,
  /^(?:hat|cap|beanie|fedora)$/,
  /suit$/,
  /shirt$/,
  /boots$|^well(?:ies|ingtons)$/,
];
const coloursIn = (text: string): string[] =>
  wordsIn(text.replace(/gray/gi, 'grey')).flatMap((word) => (isColour(word.text) ? word.text : []));

/** Says what a garment is for, so that a lab coat is no rain jacket. */
const PURPOSE =
  /\b(lab|rain|fur|leather|denim|trench|dinner|life|wedding|evening|ball|dressing|night|hospital|diving|hazmat|space|wet|business|bathing|school|police|army|prison|wool)(?= ?(?:coat|jacket|dress|gown|suit|uniform))/i;

/** They tell no garment from another. */
const VAGUE =
  /^(?:pair|of|and|old|own|usual|same|wet|soaked|sodden|dripping|muddy|dirty|torn|heavy|big|warm)$/;

function attributesOf({ text, noun }: Garment): string[] {
  const words = wordsIn(text.replaceAll('-', ' ')).map((word) => word.text);
  const own = words.slice(0, Math.max(0, words.indexOf(lastPart(noun))));
  return own.filter((word) => !isArticle(word) && !VAGUE.test(word));
}

/** "A conductor's jacket" is not the denim one, though "her faded jacket" may be. */
function isToldApart(mention: Garment, known: Garment): boolean {
  const [said, has] = [attributesOf(mention), attributesOf(known)];
  const isAnother = /^an? |['’]s /i.test(mention.text);
  return isAnother && said.length > 0 && has.length > 0 && !said.some((word) => has.includes(word));
}

/** Whether a later mention, such as "her coat", may mean this garment. */
export function mayMean(mention: Garment, known: Garment): boolean {
  const hasBoth = (words: RegExp): boolean => words.test(mention.noun) && words.test(known.noun);
  const isSameNoun = mention.noun === known.noun || SYNONYMS.some(hasBoth);
  if (!isSameNoun && !FAMILIES.some(hasBoth)) return false;
  if (isToldApart(mention, known)) return false;
  const [said, has] = [coloursIn(mention.text), coloursIn(known.text)];
  if (said.length > 0 && has.length > 0 && !said.some((colour) => has.includes(colour)))
    return false;
  const [purpose, own] = [mention, known].map(({ text }) => PURPOSE.exec(text)?.[0].toLowerCase());
  // "A heavy coat" is a new one, unless it repeats the known one's noun or colour.
  const isNew = /^an? /i.test(mention.text) && !isSameNoun && !(said.length > 0 && has.length > 0);
  return purpose && own
    ? purpose === own
    : !isNew && !(purpose && !isSameNoun && said.length === 0);
}

const MAX_PHRASE_WORDS = 8;
const MAX_GARMENTS = 5;
const ENDS_PHRASE =
  /^(no|in|on|at|to|into|onto|from|with|without|for|by|as|while|when|that|which|who|is|are|was|then|but|of|off|up|out|over|under|he|she|they|it|him|them)$/;
const ORNAMENT =
  /^,? (?:(?:embroidered|patterned|printed|trimmed|lined|painted) (?:with|in) [\w -]{3,40}?|with (?:[\w-]+ ){0,3}?(?:buttons|stripes|flowers|sleeves|trim|dots|cranes|stars|print|pattern)|of (?:\w+ ){0,2}(?:silk|satin|velvet|wool|linen|lace))(?=[,.;!]|$| and )/;
/** Spanish, Portuguese and French put their adjectives after the noun. */
const ROMANCE_ARTICLE =
  /^(un|una|unos|unas|el|la|los|las|su|sus|um|uma|seu|sua|une|le|les|son|sa|ses)$/;

/** The index of the garment that ends the noun phrase which starts at `first`. */
function headOf(text: string, words: Word[], first: number): number | undefined {
  for (let at = first; at < Math.min(words.length, first + MAX_PHRASE_WORDS); at++) {
    const [word, before] = [words[at] as Word, at > first ? words[at - 1] : undefined];
    const gap = before ? text.slice(before.end, word.start) : ' ';
    const isMeasure = word.text === 'of' && /^(pair|set|suit|one)$/.test(before?.text ?? '');
    const followsAdjective = isQuality(before?.text ?? '') || /(ed|y)$/.test(before?.text ?? '');
    if (!/^['’]? $/.test(gap) && !(gap === ', ' && followsAdjective)) return undefined;
    if (ENDS_PHRASE.test(word.text) && !isMeasure) return undefined;
    if (
      before &&
      ((isArticle(word.text) && before.text !== 'of') ||
        (word.text === 'and' && !isColour(before.text)))
    )
      return undefined;
    const isAttribute = slotAt(words, at + 1) && text.slice(word.end, words[at + 1]?.start) === ' ';
    if (slotAt(words, at) && !isAttribute) return at;
  }
  return undefined;
}

/** The garments that a text starts with, as in "a red kimono and sandals, kneels". */
export function leadingGarments(whole: string): { garments: Garment[]; length: number } {
  const text = whole.slice(0, 300);
  const words = wordsIn(text);
  const garments: Garment[] = [];
  let [first, length] = [0, 0];
  while (garments.length < MAX_GARMENTS) {
    let last = headOf(text, words, first);
    const [opening, head] = [words[first], words[last ?? -1]];
    if (last === undefined || !opening || !head) break;
    // In "a coat and grabs boots", a verb has come between.
    if (
      first > 0 &&
      last > first &&
      /[^s']s$/.test(text.slice(opening.start, opening.end)) &&
      !isArticle(opening.text)
    )
      break;
    const slot = slotAt(words, last) ?? 'whole';
    if (ROMANCE_ARTICLE.test(opening.text))
      while (words[last + 1]?.start === (words[last]?.end ?? 0) + 1) {
        const next = words[last + 1]?.text ?? '';
        if (next === 'de' && words[last + 2] && !isArticle(words[last + 2]?.text ?? '')) last += 2;
        else if (isQuality(next) && !isLink(next)) last++;
        else break;
      }
    length = words[last]?.end ?? 0;
    length += ORNAMENT.exec(text.slice(length))?.[0].length ?? 0;
    garments.push({ text: text.slice(opening.start, length), noun: head.text, slot });
    const [joint] =
      /^(?:,? (?:and|with|over|under|y|e|et|und|и)|,) /.exec(text.slice(length)) ?? [];
    if (!joint) break;
    const next = length + joint.length;
    first = words.findIndex(({ start }) => start === next);
    if (first < 0) break;
  }
  return { garments, length };
}

/** Without "her", "a pair of" and the like. */
export function plainly(text: string): string {
  if (SYLLABIC.test(text)) return text.replace(/^[了着一]{1,2}[件身套条]?/, '');
  const [first, second] = wordsIn(text);
  const rest = first && second && isArticle(first.text) ? text.slice(second.start) : text;
  return rest.replace(/^(?:(?:pair|set) of|only|own) /i, '');
}
