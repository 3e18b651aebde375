// Divides one clause of a description into body and clothes, in a language with spaces.
import { isKeptOn } from '../words/garments';
import * as spaced from '../words/spaced-words';
import { wordList } from '../words/word-list';
import { isColour, lastPart, slotAt, wordsIn, type Word } from './words';

export interface Piece {
  text: string;
  isClothes: boolean;
}

export const isWith = wordList(`with con com avec mit с со`);
const isAnd = wordList(`and or but plus y e et und и`);
/** A new phrase starts at each of these. */
const isPreposition = wordList(`
  in on over under underneath beneath below above around across behind inside into from to at that which who whose
  covering covers hiding hides concealing conceals revealing reveals showing shows framing frames exposing has
  en sobre bajo que em sob sous sur qui dans unter über im в во на под поверх`);
const isWearVerb = wordList(`
  wears wear wore wearing dressed dresses clad sports sporting viste vestía vistiendo vestida vestindo vestia vêtu+ habillé+
  gekleidet bekleidet носит носил носила одет+`);
/** These also mean to carry or to have, so they lead to clothes only where a garment follows. */
const isLooseVerb = wordList(
  `lleva llevaba usa usava porte portait portant trägt trug is was está est ist`,
);
const isFiller = wordList(`
  he she they it él ella ele ela il elle er sie он она always usually often typically normally mostly never seen still also
  both siempre sempre toujours immer stets meist всегда обычно`);
/** Of a garment as often as of a body: "a fur coat", "skinny jeans". */
const isEither = wordList(`
  fur furry tall slim skinny slender weathered rugged scruffy hooded dressed suited beautiful handsome gorgeous attractive
  dapper necked shouldered legged chested wrinkled fringe braid tail feathers scales wings horns muscle unkempt dishevelled
  disheveled aged pierced uniformed masked sunburnt tanned piel pele peau высок+ красив+`);
/** Worn, though no clothes. */
const isMien = wordList(`
  smile scowl frown grin smirk expression look air ring watch cane stick prosthetic prosthesis hearing mole pipe limp stoop squint
  burn wart tooth finger`);
/** These go on about a garment: "two sizes too big", "with brass buttons". */
export const isGarmentDetail = wordList(`
  size button buttoned unbuttoned pocket zip zipper zipped unzipped cuff hem lapel lining lined trim trimmed patch patched
  frayed darned embroidered embroidery oversized baggy threadbare sleeveless laces laced unlaced untucked belted logo
  emblem stripe dots print pattern badge epaulettes pinstriped rolled ripped botones bolsillos botões bolsos boutons poches knöpfen taschen
  пуговиц+ карман+`);
const isPlainPerson = wordList(`
  man woman boy girl lady guy kid child teen teenager hombre mujer niñ+ chic+ ancian+ homem mulher menin+ garot+ homme femme
  garçon fille fillette mann frau mädchen junge мужчин+ женщин+ мальчик+ девочк+ девушк+ парень старик+`);
/** "Tucked", of "curls tucked under a cap", goes with the cap. */
export const isTucking = wordList(
  `tucked hidden stuffed pushed escaping peeking poking spilling sticking out up`,
);

export const isSmall = (word: string): boolean =>
  [spaced.isArticle, spaced.isLink, isFiller, isLooseVerb, isWearVerb, isPreposition].some((is) =>
    is(word),
  );
export const startsPhrase = (word: string): boolean =>
  isWith(word) || isAnd(word) || isPreposition(word) || isWearVerb(word) || isLooseVerb(word);

/** "Green eyes" is the body, and "around her neck" only says where a scarf is. */
export function isBodyAt(words: Word[], at: number): boolean {
  const [before = '', word = '', next = ''] = [-1, 0, 1].map((by) => words[at + by]?.text);
  const last = lastPart(word);
  if (isKeptOn(last) || isPlainPerson(word) || (last === 'patch' && before === 'eye')) return true;
  if (spaced.isFeature(last) || isMien(word)) return !isEither(last);
  if (!spaced.isBodyPart(word) || /^(de|en|aus)$/.test(before)) return false;
  return [before, next].some((one) => one && !isSmall(one)) && !slotAt(words, at + 1);
}

/** The first and the last word of the clothes in a phrase, which may go on about the body. */
function clothesSpan(words: Word[]): [number, number] | undefined {
  const garment = words.findIndex((_, at) => slotAt(words, at));
  if (garment < 0) return undefined;
  // "Sailor suit" and "nurse's uniform" are clothes, where "sailor de uniforme" is a sailor.
  const isOwner = (at: number): boolean =>
    isBodyAt(words, at) || /^(de|em)$/.test(words[at + 1]?.text ?? '');
  const first = words.findLastIndex((_, at) => at < garment && isOwner(at)) + 1;
  const body = words.findIndex((_, at) => at > garment && isBodyAt(words, at));
  // "A yellow-jacketed courier" goes on to who wears it.
  if (/ed$/.test(words[garment]?.text ?? '') && words[garment]?.text.includes('-'))
    return [first, garment];
  const last = words.findLastIndex((_, at) => (body < 0 || at < body) && slotAt(words, at));
  return [first, body < 0 ? words.length - 1 : last];
}

function phrasesOf(words: Word[]): Word[][] {
  const phrases: Word[][] = [];
  let hasContent = false;
  for (const word of words) {
    if (phrases.length === 0 || (hasContent && startsPhrase(word.text))) {
      phrases.push([]);
      hasContent = false;
    }
    phrases.at(-1)?.push(word);
    hasContent ||= !isSmall(word.text);
  }
  return phrases;
}

/** `goesOn` says that the clause before, in the same sentence, ended on clothes. */
export function divideSpaced(clause: string, goesOn: boolean, hasPelt: boolean): Piece[] {
  const all = wordsIn(clause);
  const marks: boolean[] = [];
  const opensGarment = new Set<number>();
  let [isDressing, hasGarment] = [false, false];
  for (const words of phrasesOf(all)) {
    const has = (test: (word: string) => boolean): boolean => words.some(({ text }) => test(text));
    const [lead = '', previous] = [words[0]?.text, marks.at(-1)];
    isDressing ||= has(isWearVerb) || lead === 'in';
    const isPelt = hasPelt && !isDressing && has((word) => word === 'coat');
    const span = isPelt ? undefined : clothesSpan(words);
    const isBody = words.some(
      ({ text }, at) => isBodyAt(words, at) || spaced.isPerson(text) || spaced.isAgeWord(text),
    );
    const isDetail = has(isGarmentDetail);
    // "And tall" starts anew, where "with a hood" and "to her knees" go on about the garment.
    const startsAnew =
      isAnd(lead) ||
      (isWith(lead) && spaced.isArticle(words[1]?.text ?? '') && marks.includes(false)) ||
      has((word) => isEither(word) || /^(has|who)$/.test(word));
    const followsClothes =
      previous === undefined ? goesOn && isDetail : previous && (isDetail || !startsAnew);
    const isInColour = lead === 'in' && words.length === 2 && has(isColour);
    const isClothes = !isBody && (followsClothes || isInColour || has(isWearVerb));
    // In "a black and white striped shirt", the colours belong together.
    if (span?.[0] === 0 && isAnd(lead)) {
      const start = all.findLastIndex(
        ({ text }, at) => at < marks.length && !spaced.isQuality(text),
      );
      const opener = all[start]?.text ?? 'a';
      if (
        start < marks.length - 1 &&
        (spaced.isArticle(opener) || opener === 'in' || isWearVerb(opener))
      )
        if (start >= 0 || isColour(all[0]?.text ?? ''))
          marks.fill(true, Math.max(0, all[start - 1]?.text === 'in' ? start - 1 : start));
    }
    if (span && hasGarment) opensGarment.add(marks.length);
    hasGarment = span !== undefined || (hasGarment && isClothes);
    words.forEach((_, at) => marks.push(span ? at >= span[0] && at <= span[1] : isClothes));
  }
  const starts = all.flatMap(({ start }, at) =>
    marks[at] === marks[at - 1] && !opensGarment.has(at)
      ? []
      : { start: at === 0 ? 0 : start, isClothes: marks[at] ?? false },
  );
  if (starts.length === 0) return [{ text: clause, isClothes: false }];
  return starts.map(({ start, isClothes }, at) => ({
    text: clause.slice(start, starts[at + 1]?.start),
    isClothes,
  }));
}
