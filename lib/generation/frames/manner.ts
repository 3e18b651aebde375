import type { Speech } from '@/lib/rules/episodes/dialogue';
import { directionsOf, spokenIn } from '@/lib/rules/episodes/directions';

/** One picture can play no more than this. */
const MAX_MANNERS = 6;

/** Screenwriters' shorthand, which an image model need not know. */
const SHORTHAND: [RegExp, string][] = [
  [/^sotto(?: voce)?\b/i, 'in an undertone'],
  [/^re:? /i, 'about '],
  [/^off (?=\S)/i, 'reacting to '],
  [/^aside$/i, 'as an aside'],
];

/** What a line's punctuation shows. The first that fits counts. */
const FORMS: [RegExp, string][] = [
  [/\?!|!\?|？！|！？/, 'in disbelief'],
  [/^(?=.*\p{Lu}{3})(?=.*!)\P{Ll}+$|!!|！！/su, 'shouting'],
  [/(?:--|[—–])["”]?$/, 'breaking off mid-sentence'],
  [/[?？]["”」»]?$/, 'asking a question'],
  [/[!！]/, 'exclaiming'],
  [/(?<!\p{L})(\p{L})-\1|^(?:\.\.\.|…|u[hm]+\b|er\b)/iu, 'haltingly'],
  [/(?:\.\.\.|…)["”」»]?$/, 'trailing off'],
  [/[?？]/, 'asking a question'],
];

/** Openings that leave no doubt of what is meant. */
const INTENTS: [RegExp, string][] = [
  [/^(?:oh,? )?(?:i['’]m |i am )?(?:so |really )?sorry\b(?!\?)|^forgive me\b/i, 'apologising'],
  [/^(?:oh,? )?please[,.!]/i, 'pleading'],
  [/^thank(?:s| you)\b/i, 'grateful'],
  [/^(?:help(?: me| us)?|run|look out|watch out|get down|hurry)!/i, 'alarmed'],
  [/^(?:shh+|hush)\b/i, 'hushing'],
  [/^(?:ha ?){2}/i, 'laughing'],
];

/** A line's form is read from this much of its end, so that a long one costs no more. */
const MAX_READ = 300;

function shownBy(spoken: string): string[] {
  const meaningIn = (table: [RegExp, string][], text: string): string | [] =>
    table.find(([pattern]) => pattern.test(text))?.[1] ?? [];
  return [meaningIn(INTENTS, spoken), meaningIn(FORMS, spoken.slice(-MAX_READ))].flat();
}

function inPlainWords(direction: string): string {
  return SHORTHAND.reduce((text, [short, plain]) => text.replace(short, plain), direction);
}

/** How someone says their lines in a shot. It holds none of the spoken words. */
export function mannerOf(speeches: Speech[], isAddress: (direction: string) => boolean): string[] {
  const directed = speeches.flatMap(directionsOf).filter((one) => !isAddress(one));
  // What the writer asks for outweighs a mark: a whispered "Run!" is no exclamation.
  const shown = shownBy(speeches.map(spokenIn).join(' ')).filter(
    (one) => directed.length === 0 || one === 'asking a question',
  );
  return [...new Set([...directed.map(inPlainWords), ...shown])].slice(0, MAX_MANNERS);
}
