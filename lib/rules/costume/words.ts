import { slotOf, unspacedGarmentsIn, type FoundGarment, type Slot } from '../words/garments';
import { wordList } from '../words/word-list';

export interface Word {
  /** In lower case, and without a French elision or an English possessive. */
  text: string;
  start: number;
  end: number;
}

export const SYLLABIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const WORD = /[\p{L}\p{N}\p{M}]+(?:[-'’][\p{L}\p{N}]+)*/gu;

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word.toLowerCase().replace(/^[dl]['’]|['’]s$/g, ''),
    start: index,
    end: index + word.length,
  }));
}

/** "Haired" for "red-haired". */
export const lastPart = (word: string): string => word.slice(word.lastIndexOf('-') + 1);

/** These are garments only with the word before them. */
const PAIRS: [RegExp, Slot][] = [
  [
    /^(tank|crop|halter|striped|sleeveless|knit|knitted|black|white|red|blue|green|pink) top$/,
    'top',
  ],
  [/^(messenger|shoulder|crossbody) bag$/, 'extra'],
  [/^(high|stiletto|kitten|red|black) heels$/, 'feet'],
  [
    /^(rain|tactical|camo|safety|protective|winter|biker|motorcycle|workout|weather|riot|diving|scuba|combat|climbing|running|ski|fishing|hiking|gym) (gear|kit)$/,
    'whole',
  ],
  [/^(sunday best|black tie|chef whites|dress whites|dress blues|nun habit)$/, 'whole'],
  [/^(школьн|военн|полицейск|морск)\S+ форм[аеуы]$/, 'whole'],
];
/** "A cap of white hair", "a coat of paint" and "the hood of the car" are not worn. */
const FIGURE_OF_SPEECH = /^(cap|crown|coat|mask|veil|hood|cloak|helmet|belt|collar) of$/;
/** "Coat rack" and "dress shop" are not worn either. */
const COMPOUND_END =
  /^(rack|hook|hanger|stand|shop|store|box|pocket|drawer|check|room|rehearsal|code|maker|sleeve|button|hem|lining|plate|plating)s?$/;

export function slotAt(words: Word[], at: number): Slot | undefined {
  const [before = '', word = '', next = ''] = [-1, 0, 1].map((by) => words[at + by]?.text);
  const isJoined = words[at + 1]?.start === (words[at]?.end ?? 0) + 1;
  if (isJoined && (FIGURE_OF_SPEECH.test(`${word} ${next}`) || COMPOUND_END.test(next)))
    return undefined;
  // "Hut" is German for a hat, and a place in English.
  if (word === 'hut' && !/(em|en|er|^mit|^und)$/.test(before)) return undefined;
  if (/.-(?:jacket|coat|suit|shirt|cloak|boot|hatt|capp|gown|apron)ed$/.test(word)) return 'outer';
  const pair = `${before} ${word}`;
  return PAIRS.find(([form]) => form.test(pair))?.[1] ?? slotOf(word) ?? slotOf(lastPart(word));
}

/** In "denim jacket" and "dress shoes", only the last word is the garment. */
export function garmentsIn(text: string): FoundGarment[] {
  if (SYLLABIC.test(text)) return unspacedGarmentsIn(text);
  const words = wordsIn(text);
  const slots = words.map((_, at) => slotAt(words, at));
  return words.flatMap(({ text: noun, start, end }, at) => {
    const slot = slots[at];
    const isAttribute = slots[at + 1] && words[at + 1]?.start === end + 1;
    return slot && !isAttribute ? { noun, slot, start, end } : [];
  });
}

export const isColour = wordList(`
  red orange yellow green blue purple violet pink brown black white grey gray silver golden gold navy olive crimson scarlet
  beige cream khaki indigo teal maroon emerald tan
  roj+ amarill+ verde azul+ negr+ blanc+ gris+ vermelh+ amarel+ pret+ branc+ rouge jaune vert+ bleu+ noir+ blanche
  rot+ gelb+ grün+ blau+ schwarz+ weiß+ grau+ braun+ красн+ жёлт+ желт+ зелён+ зелен+ син+ голуб+ чёрн+ черн+ бел+ сер+`);
