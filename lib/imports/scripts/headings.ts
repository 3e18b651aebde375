import { capitalised, isCapitals, titleCase } from './text';

const MAX_HEADING_LENGTH = 200;

const NUMBER = String.raw`[A-Z]?[\d０-９]{1,4}(?:[-.－][A-Z]?[\d０-９]{1,4}){0,2}[A-ZА-Я]?`;
const COUNT = String.raw`[\d０-９一二三四五六七八九十百零〇]{1,5}`;
const SIDE = 'INT|EXT|ИНТ|НАТ|ЭКСТ|ЭКС|ПАВ|INTERIOR|EXTERIOR|INTÉRIEUR|EXTÉRIEUR|ИНТЕРЬЕР|НАТУРА';
const SIDES = String.raw`(?:${SIDE}|I|E)\.? ?[/-] ?(?:${SIDE}|I|E)|${SIDE}|EST|INNEN|AUSSEN|AUßEN`;
const CHINESE_SIDE = '(?:[内內]/?外|室[内內外]|屋[内外])景?|[内內外]景';
const DASH = '\\-–—－';

const PREFIX = new RegExp(
  String.raw`^(?:${NUMBER}[.)、]? ?)?(?:(?:${SIDES})(?:[.。:：] ?| |(?<!EST)-)|[【[]?(?:${CHINESE_SIDE})[】\]]?[.。:：· ${DASH}])`,
  'iu',
);
/** "Scene 3", "第三场", "S#3", and the circle that starts a Japanese heading. */
const LABEL = new RegExp(
  [
    String.raw`^(?:scene|sc\.|scène|escena|szene|cena|scena|сцена) ?(?:[#№] ?)?(?:${NUMBER}|[IVX]{1,6}|one|two|three|four|five|six|seven|eight|nine|ten)(?:$| ?[.:)${DASH}] ?| )`,
    String.raw`^(?:scene|сцена|场景|場景|场次|シーン) ?[:：](?: ?${NUMBER}$)?`,
    String.raw`^第 ?${COUNT} ?[场場](?:$|[ .:：、${DASH}])`,
    String.raw`^(?:场景|場景|场次|场|シーン|씬|장면|S ?#) ?${COUNT}(?:-\d+)?[.:：、]?`,
    String.raw`^(?:${NUMBER} ?)?[○◯〇□■](?![○◯〇□■×])`,
  ].join('|'),
  'iu',
);
const LEADING_NUMBER = new RegExp(`^${NUMBER}(?:[.)、:：] ?| |(?=[^\\0-\\u2fff]))`, 'u');

const TIMES =
  'day|night|morning|afternoon|evening|dawn|dusk|sunrise|sunset|noon|midday|midnight|twilight|daytime|nighttime|daybreak|magic hour|golden hour|día|dia|noche|noite|tarde|mañana|jour|nuit|soir|matin|tag|nacht|abend|morgen|день|ночь|утро|вечер|рассвет|закат|сумерки';
const UNSPACED_TIMES =
  '日|天|夜|晨|昏|白天|夜晚|晚上|深夜|清晨|早晨|早上|上午|中午|下午|傍晚|黄昏|黎明|凌晨|朝|昼|夕|夕方|早朝|翌朝|夜中|深夜|明け方|放課後|낮|밤|아침|저녁|새벽|오전|오후';
const TIME = new RegExp(
  `^(?:(?:the|that|next|same|early|late|later|following|раннее|поздний) )*(${TIMES}|${UNSPACED_TIMES})$`,
  'iu',
);
const SAME_TIME =
  /^(continuous|continued|cont['’]?d|same( time)?|(\S+ ){0,3}later|позже|продолжение|稍后|同)$/iu;
const SIDE_WORD = new RegExp(`^(?:${CHINESE_SIDE}|[内內外]|실내|실외|${SIDE})$`, 'iu');
/** Splits "咖啡馆 日 内", "教室（朝）" and "PIER - NIGHT" alike, and keeps what stood between. */
const BETWEEN =
  /( ?(?:--|[–—－,，、・·/|()（）【】]) ?| - |(?<=\P{Script=Latin})-(?=[^\0-\u2fff])|(?<=[^\0-\u2fff]) |(?<=\p{L}{4})\. )/u;

const unbracketed = (line: string): string =>
  line.replace(/^[[【](.*)[\]】]$/, '$1').replace(/^【([^】]*)】/, '$1 ');

/** Starts with INT. or EXT., in any of the languages known here. */
export function hasPrefix(line: string): boolean {
  if (line.length > MAX_HEADING_LENGTH) return false;
  const prefix = PREFIX.exec(line)?.[0];
  if (!prefix) return false;
  // "Interior designers agree" is a sentence, and "Нат: Привет" a speech.
  const isPlainWord = /^\p{L}{5,}[ -]|^(est|нат|пав|int)[ :]/iu.test(prefix) && !isCapitals(prefix);
  return !isPlainWord || (/^int /i.test(prefix) && !/[.!?]$/.test(line));
}

function partsOf(text: string): string[] {
  return text.replace(/([日夜])([内內外])(?=$| )/, ' $1 $2').split(BETWEEN);
}

/** "1-2 咖啡馆 日 内" and "3 教室（朝）" have no prefix, but a number and a time of day. */
function namesTime(line: string): boolean {
  if (/[。！？!?「：:]/.test(line.replace(LEADING_NUMBER, ''))) return false;
  const parts = partsOf(line.replace(LEADING_NUMBER, '')).map((part) => part.trim());
  const signs = [
    LEADING_NUMBER.test(line),
    parts.some((part) => TIME.test(part)),
    parts.some((part) => SIDE_WORD.test(part)),
  ];
  return signs.filter(Boolean).length > 1 && !/\p{Ll}/u.test(line);
}

/** Is called a scene, or numbered as one. Such a line may also stand above the heading itself. */
export function hasLabel(given: string): boolean {
  if (given.length > MAX_HEADING_LENGTH) return false;
  const line = unbracketed(given);
  const label = LABEL.exec(line)?.[0];
  if (label === undefined) return namesTime(line);
  // "Scene 2 was cut."
  return !(/[\p{L}\d] $/u.test(label) && /^\p{Ll}/u.test(line.slice(label.length)));
}

export const isHeading = (line: string): boolean => hasPrefix(line) || hasLabel(line);

const NUMBERED_TWICE = new RegExp(`^(${NUMBER})\\.? (.+) \\1\\.?$`, 'u');

/** Without Fountain's `#12#`, or the numbers that a shooting script has in both margins. */
export function withoutSceneNumber(heading: string): string {
  const text = heading.replace(/ ?#[^#]{1,12}#$/, '').replace(NUMBERED_TWICE, '$2');
  const rest = text.replace(LEADING_NUMBER, '');
  return hasPrefix(rest) ? rest : text;
}

export interface Setting {
  location: string;
  /** Empty where the heading does not say. */
  lighting: string;
  /** It goes on from the scene before. */
  isSameTime: boolean;
}

export function settingOf(heading: string): Setting {
  const unlabelled = unbracketed(heading).replace(LABEL, '').trim();
  const text = hasPrefix(unlabelled)
    ? unlabelled.replace(PREFIX, '')
    : namesTime(unlabelled)
      ? unlabelled.replace(LEADING_NUMBER, '')
      : unlabelled;
  const setting = { lighting: '', isSameTime: false };
  // Without a dash, only a last DAY or NIGHT is taken for the time.
  const parts = partsOf(
    text.replace(/(?<=\p{L})(?<!THE|NEXT|SAME|THAT|LATE)[ -](DAY|NIGHT)$/u, ' - $1'),
  );
  const kept = parts.flatMap((given, index) => {
    const part = given.trim().replace(/[.。]$/, '');
    if (index % 2 === 1 || !part) return [];
    const time = TIME.exec(part)?.[1];
    if (time) setting.lighting = time === '天' ? '白天' : capitalised(time.toLowerCase());
    else if (SAME_TIME.test(part)) setting.isSameTime = true;
    else if (!SIDE_WORD.test(part) && !/[(（]/.test(parts[index - 1] ?? ''))
      return [parts[index - 1]?.replace(/[)）】]/, ' ') ?? '', part];
    return [];
  });
  const location = kept.slice(1).join('');
  return { ...setting, location: titleCase(location.replace(/^[-–—:：. ]+/, '').trim()) };
}
