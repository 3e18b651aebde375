import type { Scene } from '../look';
import type { Shot } from '../subject';
import { CLOTH_COLOURS, clothColours } from './colour-words';
import { TIMES } from './scene';
import { firstMeaning, lexicon, toWords, wordSet } from './words';

/** Scene headings come in these languages too. */
const FOREIGN_TIMES: [RegExp, Scene['time']][] = [
  [/ночь|夜/i, 'night'],
  [/вечер|закат|夕|黄昏|傍晚/i, 'dusk'],
  [/утро|рассвет|朝|晨/i, 'dawn'],
];

const { amber, azure, magenta, red } = CLOTH_COLOURS;
const GLOWS = lexicon([
  [
    'warm candle candles candlelight candlelit lamp lamplight lantern fire firelight tungsten',
    amber,
  ],
  ['cold cool icy moonlight moonlit fluorescent screen screens monitor', azure],
  ['alarm emergency', red],
  ['neon', magenta],
]);

const DIM = wordSet('dim dimly dark darkness gloomy shadows shadowy low noir blackout unlit');

const WEATHERS = lexicon<Shot['weather']>([
  ['rain rains raining rainy storm stormy drizzle downpour', 'rain'],
  ['snow snows snowing snowfall blizzard', 'snow'],
  ['fog foggy mist misty haze smoke', 'fog'],
]);

export function readTime(text: string): Scene['time'] | undefined {
  // The end of a heading tells the time: "NIGHT MARKET - DAY".
  const time = firstMeaning(toWords(text).reverse(), TIMES);
  return time ?? FOREIGN_TIMES.find(([spelling]) => spelling.test(text))?.[1];
}

export function readLight(text: string): { glow?: string; isDim: boolean } {
  const words = toWords(text);
  return {
    glow: clothColours(words)[0] ?? firstMeaning(words, GLOWS),
    isDim: words.some((word) => DIM.has(word)),
  };
}

export function readWeather(text: string): Shot['weather'] {
  return firstMeaning(toWords(text), WEATHERS);
}

/** Undefined for a heading that does not say. */
export function isInterior(heading: string): boolean | undefined {
  if (/^\W*(int\b|инт)|内/i.test(heading)) return true;
  return /^\W*(ext\b|нат|экст)|外/i.test(heading) ? false : undefined;
}
