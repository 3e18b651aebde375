// Whom a phrase of the action is about, among those whom its sentence names or points to.
import { isPerson } from '../words/spaced-words';
import { wordsIn } from './words';

/** A name or a pronoun in a text, with the characters that it stands for. */
export interface PersonRef {
  start: number;
  end: number;
  /** A function, since finding whom a pronoun means takes reading its scene. */
  who: () => string[];
}

/** One sentence of the action. Offsets count from its start. */
export interface Sentence {
  text: string;
  refs: PersonRef[];
  /** Whom the sentence before was about, for a fragment such as "Soaked." */
  before: () => string[];
}

const ADVERBS = String.raw`(?:(?:now|still|already|also|both|all|just|then|again|quite|half|\w+ly) )`;
/** What may stand between someone and what is said of them. */
const ADJOINS = new RegExp(
  String.raw`^(?: ?\([^()]{0,80}\))?(?:,| ?\((?:[^()]{0,40}, )?| ?(?:--|[–—]))? ?(?:who )?${ADVERBS}{0,2}(?:(?:['’]s|['’]re|is|are|was|were|has|have|had) )?${ADVERBS}{0,2}$`,
  'i',
);
const OPENS_CLAUSE =
  /(?:^|[,;:–—]|--|\b(?:as|while|when|but|then|until|before|after|where|and)) ?(?:the |an? )?$/i;
const IS_OWNER = /^(?:his|her|their)$/i;
const STRANGERS =
  /^(men|women|children|people|crowd|figure|someone|somebody|couple|mannequin|dummy|doll|scarecrow|statue|body|corpse|guest|thug|others)s?$/;
const UNREAL =
  /\b(?:not|never|no|nor|\w+n['’]t|should|would|could|might|must|will|if|wants? to|needs? to|refuses? to|about to|wish(?:es)?|imagin\w+|pictures (?:him|her)self|remembers?|tells? \w+ to|nearly|almost)\b(?: [\w'’]+){0,2} $/i;
const PICTURED =
  /\b(?:photo(?:graph)?|portrait|poster|painting|picture|drawing|snapshot)s?(?: of| shows?|:)/i;

const isPossessive = ({ text }: Sentence, { start, end }: PersonRef): boolean =>
  IS_OWNER.test(text.slice(start, end)) || /^['’]s /.test(text.slice(end, end + 3));

/** Denied, wished for or only in a picture. */
export function isUnreal({ text }: Sentence, at: number): boolean {
  return UNREAL.test(text.slice(Math.max(0, at - 40), at)) || PICTURED.test(text.slice(0, at));
}

/** "Mara and Teo" are both meant, where they open their clause. */
function withPartners(sentence: Sentence, ref: PersonRef): string[] {
  const { text, refs } = sentence;
  const joins = (one?: PersonRef, next?: PersonRef): boolean =>
    !!one &&
    !!next &&
    /^(?:,? (?:and|y|e|et|und|и) |, |[和与と、]|[와과] )$/i.test(text.slice(one.end, next.start));
  let [first, last] = [refs.indexOf(ref), refs.indexOf(ref)];
  while (joins(refs[first - 1], refs[first])) first--;
  while (joins(refs[last], refs[last + 1])) last++;
  const group = refs.slice(first, last + 1);
  const hasAnd = group.length > 1 && text.slice(group.at(-2)?.end, group.at(-1)?.start) !== ', ';
  const isSubject = OPENS_CLAUSE.test(text.slice(0, group[0]?.start).slice(-12));
  return hasAnd && isSubject ? group.flatMap(({ who }) => who()) : ref.who();
}

const hasStranger = (text: string): boolean =>
  wordsIn(text).some(
    ({ text: word, end }) =>
      (isPerson(word) || STRANGERS.test(word)) && !/['’]s$/.test(text.slice(end - 2, end)),
  );

/** The one who is named last before `at`, if nothing but "is", "now" or a comma stands between. */
export function adjoining(sentence: Sentence, at: number): string[] | undefined {
  const ref = sentence.refs.findLast(({ end }) => end <= at);
  return ref && at - ref.end < 140 && ADJOINS.test(sentence.text.slice(ref.end, at))
    ? withPartners(sentence, ref)
    : undefined;
}

/** Whoever does what the clause at `at` tells. */
export function subjectAt(sentence: Sentence, at: number): string[] {
  const { text, refs, before } = sentence;
  const earlier = refs.filter(({ end }) => end <= at);
  const acting = earlier.filter((ref) => !isPossessive(sentence, ref));
  const ref =
    acting.findLast(
      ({ start, end }) =>
        OPENS_CLAUSE.test(text.slice(Math.max(0, start - 12), start)) &&
        !(
          /\band $/.test(text.slice(Math.max(0, start - 4), start)) &&
          /^(?:,| and )/.test(text.slice(end))
        ),
    ) ?? acting[0];
  if (ref) {
    // "Mara, a tall woman, enters" has no stranger in it.
    const between = text.slice(ref.end, at).replace(/^(?: ?\([^()]*\)|, [^,]*,)/, '');
    const unnamed = earlier.reduce(
      (rest, one) =>
        one.start > ref.end ? rest.replace(text.slice(one.start, one.end), '') : rest,
      between,
    );
    const isSecondVerb = /\b(?:and|then) $/.test(between);
    return !isSecondVerb && hasStranger(unnamed) ? [] : withPartners(sentence, ref);
  }
  if (!/^(?:(?:now|still|and|\w+(?:ing|ed|ly)|\w+,),? ){0,3}$/i.test(text.slice(0, at))) return [];
  // "Soaked to the skin, Mara enters."
  const next = refs.find(
    (one) =>
      one.start > at &&
      /, (?:the )?$/i.test(text.slice(Math.max(0, one.start - 6), one.start)) &&
      !isPossessive(sentence, one),
  );
  if (next) return withPartners(sentence, next);
  return /, (?:an?|the) |\b(?:is|are)\b/.test(text.slice(at)) ? [] : before();
}

export const whoseAt = (sentence: Sentence, at: number): string[] =>
  adjoining(sentence, at) ?? subjectAt(sentence, at);

/** The one who is named right at `at`, as the object of a verb or the owner of what follows. */
export function namedAt(sentence: Sentence, at: number): string[] {
  const ref = sentence.refs.find(
    ({ start }) => start === at || sentence.text.slice(at, start) === 'the ',
  );
  return ref?.who() ?? [];
}

/** For a language whose word order these rules do not know: the nearest before, or else the first. */
export function nearestTo(sentence: Sentence, at: number): string[] {
  const ref = sentence.refs.findLast(({ end }) => end <= at) ?? sentence.refs[0];
  return ref ? withPartners(sentence, ref) : [];
}
