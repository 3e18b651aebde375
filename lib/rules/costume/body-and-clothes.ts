// A character has one description, which holds both the body and the everyday clothes. It is divided
// when it is read, so what is stored, and with it each picture's digest, stays as it was written.
import { LRUCache } from 'lru-cache';
import { isKeptOn, unspacedGarmentsIn } from '../words/garments';
import * as spaced from '../words/spaced-words';
import * as unspaced from '../words/unspaced-words';
import { anywhere, wordList } from '../words/word-list';
import { garmentsIn, isColour, lastPart, slotAt, SYLLABIC, wordsIn, type Word } from './words';

export interface BodyAndClothes {
  /** All that holds in any outfit. What is in doubt stays here. */
  body: string;
  /** The everyday clothes, a garment or so to an item. */
  clothes: string[];
}

interface Piece {
  text: string;
  isClothes: boolean;
}

const CLAUSE_END =
  /((?:[,;.!?…](?=\s|$)|[，、；。！？\n()（）|·•]|--|[–—](?!\d)| [-/](?= ))[\s,;.，、。()（）–—-]*)/;
const SENTENCE_END = /[.!?;。！？；\n]/;

const isWith = wordList(`with con com avec mit с со`);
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
const isGarmentDetail = wordList(`
  size button buttoned unbuttoned pocket zip zipper zipped unzipped cuff hem lapel lining lined trim trimmed patch patched
  frayed darned embroidered embroidery oversized baggy threadbare sleeveless laces laced unlaced untucked belted logo
  emblem stripe dots print pattern badge epaulettes pinstriped rolled ripped botones bolsillos botões bolsos boutons poches knöpfen taschen
  пуговиц+ карман+`);
const isPlainPerson = wordList(`
  man woman boy girl lady guy kid child teen teenager hombre mujer niñ+ chic+ ancian+ homem mulher menin+ garot+ homme femme
  garçon fille fillette mann frau mädchen junge мужчин+ женщин+ мальчик+ девочк+ девушк+ парень старик+`);
const isHeadwear = wordList(
  `tucked hidden stuffed pushed escaping peeking poking spilling sticking out up`,
);

const ANIMAL =
  /\b(dog|puppy|hound|terrier|retriever|collie|cat|kitten|fox|wolf|horse|pony|mare|stallion|goat|bear|rabbit|deer|otter|mutt|sheepdog)\b/i;
const PELT =
  /\b(shaggy|glossy|sleek|brindled?|dappled|wiry|silky|fluffy|matted|tabby|tawny) (\w+ ){0,2}coat\b/i;
const CLOTHES_LABEL =
  /^(?:everyday |default |usual )?(?:clothes|clothing|costume|outfit|wardrobe|attire|wears|wearing|ropa|vestuario|roupas?|figurino|tenue|vêtements|kleidung|одежда|服[装裝饰]|衣[着装]|穿着|의상|복장) ?[:：] ?/i;
const LABEL = /^[^:：]{1,24}[:：]/;

const isSmall = (word: string): boolean =>
  [spaced.isArticle, spaced.isLink, isFiller, isLooseVerb, isWearVerb, isPreposition].some((is) =>
    is(word),
  );
const startsPhrase = (word: string): boolean =>
  isWith(word) || isAnd(word) || isPreposition(word) || isWearVerb(word) || isLooseVerb(word);

/** "Green eyes" is the body, and "around her neck" only says where a scarf is. */
function isBodyAt(words: Word[], at: number): boolean {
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
function divideSpaced(clause: string, goesOn: boolean, hasPelt: boolean): Piece[] {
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
      has((word) => isEither(word) || /^(has|who|is)$/.test(word));
    const followsClothes =
      previous === undefined ? goesOn && isDetail : previous && (isDetail || !startsAnew);
    const isClothes = !isBody && (followsClothes || has(isWearVerb));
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

const UNSPACED_BODY = new RegExp(
  [
    unspaced.AGE.source,
    unspaced.PERSON.source,
    anywhere(`
    [发髮髪] 马尾 馬尾 辫子? 辮子? 刘海 [光寸平]头 胡[子须茬] 雀斑 皱纹 疤痕? 痣 纹身 身材\\S\\S 皮肤 [脸臉] 眼[睛镜鏡]? 瞳 耳[环環]
    ヘア ショートカット ボブ ポニーテール ツインテール おさげ 三つ編み ひげ ヒゲ 髭 そばかす 傷跡? ほくろ 長身 小柄 大柄 細身 肌 顔 目 メガネ めがね ピアス
    머리 단발 장발 금발 백발 수염 주근깨 흉터 문신 체격 피부 얼굴 안경`).source,
  ].join('|'),
  'g',
);
/** What joins a garment to the words before it, and to those after it. */
const BEFORE_GARMENT = /^(?:[でにとの的和与及]|を(?:かけ|し)[たて]|[가-힣]* )/;
const CHINESE_VERB = /(?:总是|常常?|平时|[身头脚])?[穿戴披裹]|身着/;
const AFTER_GARMENT =
  /^(?:姿[でのに]?|を(?:着|かぶ|被|履|はい|巻|まと|羽織)[っいん]?(?:てい[るた]|ており|[たてる])?|[的和与及とにで]|[을를] ?(?:입|쓰|쓴|신|걸친|두른|착용)\S*(?: 있\S+)? ?| ?차림\S* ?|[에과와] )/;

function divideUnspaced(clause: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { start, end } of unspacedGarmentsIn(clause)) {
    if (start < from) continue;
    const lead = clause.slice(from, start);
    const body = [...lead.matchAll(UNSPACED_BODY)].at(-1);
    const bodyEnd = body ? body.index + body[0].length : 0;
    const verb = lead.slice(bodyEnd).search(CHINESE_VERB);
    const joint = body ? (BEFORE_GARMENT.exec(lead.slice(bodyEnd))?.[0].length ?? 0) : 0;
    const cut = bodyEnd + Math.max(0, verb);
    const [glue = ''] = AFTER_GARMENT.exec(clause.slice(end, end + 12)) ?? [];
    const kept = /^[をの가-힣]/.test(lead.slice(bodyEnd)) ? bodyEnd + joint : cut;
    pieces.push({ text: lead.slice(0, Math.max(kept, cut)), isClothes: false });
    pieces.push({
      text: clause.slice(from + Math.max(cut, bodyEnd + joint), end),
      isClothes: true,
    });
    from = end + glue.length;
    const rest = clause.slice(from, from + 40);
    // "雨衣上有补丁" goes on about the coat.
    if (!glue && rest.search(UNSPACED_BODY) < 0 && unspacedGarmentsIn(rest).length === 0) {
      pieces.push({ text: `${pieces.pop()?.text}${rest}`, isClothes: true });
      from += rest.length;
    }
  }
  return [...pieces, { text: clause.slice(from), isClothes: false }].filter(({ text }) =>
    text.trim(),
  );
}

/** Without the words that only led to it. */
function withoutLead(text: string, isLead: (word: string) => boolean): string {
  const first = wordsIn(text).find((word) => !isLead(word.text));
  return first ? text.slice(first.start).trim() : '';
}

function garmentText(text: string): string {
  if (SYLLABIC.test(text))
    return text
      .replace(/^(?:[他她]?(?:总是|常常?|平时|[身头脚])?[穿戴披裹][着著]?|身着)/, '')
      .trim();
  return withoutLead(text, (word) => isSmall(word) && !spaced.isArticle(word)).replace(
    /^d['’]/i,
    '',
  );
}

/** What is left of a clause, joined so that it still reads. */
function bodyText(pieces: Piece[]): string {
  if (pieces.every(({ isClothes }) => !isClothes)) return pieces.map(({ text }) => text).join('');
  const kept = pieces.flatMap(({ text, isClothes }) => (isClothes ? [] : text));
  if (SYLLABIC.test(kept.join('')))
    return kept
      .join('')
      .trim()
      .replace(/^[他她]$|[에で]$/, '');
  return kept.reduce((body, text) => {
    const words = wordsIn(text);
    const last = words.findLast((word) => !isSmall(word.text) && !isHeadwear(word.text));
    if (!last) return body;
    const own = text.slice(0, last.end);
    if (body && isWith(words[0]?.text ?? '')) return `${body} ${own}`;
    const isLead = (word: string): boolean => startsPhrase(word) && !/^(has|is|who)$/.test(word);
    const rest = text === pieces[0]?.text ? own : withoutLead(own, isLead);
    return body ? `${body}, ${rest}` : rest;
  }, '');
}

const ADJECTIVES = /(?<=\b(?:an?|wears|wearing) )((?:[a-z-]{2,20}, ){1,3})(?=([^,.;]{1,50}))/gi;

/** The commas of "a long, battered, yellow raincoat" end no clause. */
function withAdjectivesJoined(description: string): string {
  return description.replace(ADJECTIVES, (whole, list: string, next: string) => {
    const words = wordsIn(list + next);
    const garment = words.findIndex((_, at) => slotAt(words, at));
    const areAdjectives = wordsIn(list).every(
      ({ text }) => spaced.isQuality(text) || /(ed|y|worn|torn|ish|less)$/.test(text),
    );
    const isOnePhrase = words
      .slice(0, garment)
      .every(({ text }, at) => !isSmall(text) && !isBodyAt(words, at) && !spaced.isPerson(text));
    return garment > 0 && areAdjectives && isOnePhrase ? list.replaceAll(',', '') : whole;
  });
}

interface Clause {
  pieces: Piece[];
  /** The punctuation after it. */
  end: string;
}

function clausesOf(description: string): Clause[] {
  const parts = withAdjectivesJoined(description).split(CLAUSE_END);
  const hasPelt = ANIMAL.test(description) || PELT.test(description);
  const clauses: Clause[] = [];
  let isLabelled = false;
  for (let at = 0; at < parts.length; at += 2) {
    const [given = '', end = ''] = [parts[at], parts[at + 1]];
    const previous = clauses.at(-1);
    const isInSentence = previous !== undefined && !SENTENCE_END.test(previous.end);
    const text = given.replace(CLOTHES_LABEL, '');
    isLabelled = text !== given || (isLabelled && isInSentence && !LABEL.test(text));
    const goesOn = isInSentence && previous.pieces.at(-1)?.isClothes === true;
    let pieces = SYLLABIC.test(text) ? divideUnspaced(text) : divideSpaced(text, goesOn, hasPelt);
    const words = wordsIn(text);
    if (
      isLabelled &&
      text.search(UNSPACED_BODY) < 0 &&
      !words.some((_, one) => isBodyAt(words, one))
    )
      pieces = [{ text, isClothes: true }];
    clauses.push({ pieces, end });
  }
  return clauses;
}

function divide(description: string): BodyAndClothes {
  const clauses = clausesOf(description);
  const clothes: string[] = [];
  for (const piece of clauses.flatMap(({ pieces }) => pieces)) {
    const text = piece.isClothes ? garmentText(piece.text) : '';
    const isDetail = wordsIn(text).some((word) => isGarmentDetail(word.text));
    if (isDetail && clothes.length > 0 && garmentsIn(text).length === 0)
      clothes.push(`${clothes.pop()}, ${text}`);
    else if (text) clothes.push(isColour(text.toLowerCase()) ? `all ${text}` : text);
  }
  if (clothes.length === 0) return { body: description.trim(), clothes };
  let [body, joint] = ['', ''];
  for (const { pieces, end } of clauses) {
    const text = bodyText(pieces).trim();
    const opens = SENTENCE_END.test(joint) && !/[;；]/.test(joint);
    if (text)
      body += body
        ? joint + (opens ? text.replace(/^\p{Ll}/u, (one) => one.toUpperCase()) : text)
        : text;
    // Brackets may have lost what they held, so commas stand for them.
    const mark =
      /[.!?;。！？；，、]/.exec(end)?.[0] ??
      (end.includes('\n') ? '.' : /[（）]/.test(end) ? '，' : end && ',');
    if (text || SENTENCE_END.test(mark)) joint = /[.!?;,]/.test(mark) ? `${mark} ` : mark;
  }
  return { body: body && /[.。]/.test(joint) ? body + joint.trim() : body, clothes };
}

/** A plan asks for the same few descriptions in each of its frames. */
const divided = new LRUCache<string, BodyAndClothes>({ max: 500, memoMethod: divide });

export const bodyAndClothes = (description: string): BodyAndClothes => divided.memo(description);
