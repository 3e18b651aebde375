// How much of the story's time passes between two scenes, as far as their headings tell.

/** From the least to the most. `minutes` is any later moment of the same part of the day. */
export const LAPSES = ['none', 'minutes', 'hours', 'night', 'days'] as const;
export type Lapse = (typeof LAPSES)[number];

export const isAtLeast = (lapse: Lapse, least: Lapse): boolean =>
  LAPSES.indexOf(lapse) >= LAPSES.indexOf(least);

const phrase = (spaced: string, unspaced: string, flags = 'iu'): RegExp =>
  new RegExp(String.raw`(?<!\p{L})(?:${spaced})(?!\p{L})|${unspaced}`, flags);

const PARTS_OF_DAY = [
  phrase(
    'dawn|sunrise|daybreak|morning|amanecer|mañana|amanhecer|manhã|aube|matin|morgen|vormittag|утро|рассвет',
    '晨|早上|上午|黎明|朝|明け方|아침|새벽|오전',
    'giu',
  ),
  phrase(
    'day|daytime|noon|midday|afternoon|d[ií]a|tarde|jour|après-midi|tag|mittag|nachmittag|день',
    '白天|中午|[下正]午|昼|낮|오후|(?<![\\p{L}])日(?![\\p{L}])',
    'giu',
  ),
  phrase(
    'evening|dusk|sunset|twilight|atardecer|anochecer|entardecer|soir|crépuscule|abend|вечер|закат',
    '傍晚|[黄黃]昏|夕|저녁',
    'giu',
  ),
  phrase('night|midnight|noche|noite|nuit|nacht|ночь', '夜|晚上|밤', 'giu'),
];

const STATED: [Lapse, RegExp][] = [
  [
    'days',
    phrase(
      String.raw`(?:days|weeks?|months?|years?|decades?) (?:later|after|pass|have passed)|(?:next|following) (?:week|month|year|spring|summer|autumn|winter)|(?:días|dias|semanas?|meses|años?|anos?) (?:después|más tarde|depois)|(?:jours|semaines?|mois|ans?) plus tard|(?:tage|wochen?|monate?|jahre?) später|(?:спустя|через) (?:\S+ )?(?:дн[яе]й?|недел\p{L}+|месяц\p{L}*|год\p{L}?|лет)`,
      '[天周月年日間][后後]|[일주달년] ?[후뒤]',
    ),
  ],
  [
    'night',
    phrase(
      '(?:next|following|another|new) (?:day|morning|afternoon|evening|night)|morning after|day later|(?:día|mañana) siguiente|(?:dia|manhã) seguinte|lendemain|nächste[rn] (?:tag|morgen)|следующ\\p{L}+ (?:день|утро)|наутро',
      '次日|翌[日朝]|第二天|次の[日朝]|다음 ?날|이튿날',
    ),
  ],
  [
    'hours',
    phrase(
      'hours (?:later|pass)|horas (?:después|más tarde|depois)|heures plus tard|stunden später',
      '(?:小时|時間)[后後]|시간 ?[후뒤]',
    ),
  ],
];
const CONTINUOUS = phrase(
  "continuous|continued|cont['’]d|same(?: time)?|(?:moments?|seconds) later|cont[ií]nu[oa]|continuación|continu|fortlaufend|продолжение",
  '连续|連続|接上|続き|계속|연속',
);
const ELSEWHEN = phrase(
  'flash ?(?:back|forward)|dream(?: sequence)?|(?:days?|weeks?|months?|years?) (?:earlier|ago|before)|rückblende|флешб[еэ]к',
  '闪回|回忆|回想|회상',
);
const ENDS_ELSEWHEN = /\b(?:end(?: of)?|back from) (?:the )?(?:flash ?back|dream)/i;
const NUMBERED_DAY = /\b(?:day|night) (\d{1,3}|one|two|three|four|five|six|seven)\b/i;

export interface Setting {
  heading: string;
  lighting: string;
}

export interface StoryTime {
  /** An index into the parts of a day. */
  part?: number;
  day?: string;
}

/** The last that is named, since "NIGHT MARKET - DAY" is by day. */
function partOfDay(text: string): number | undefined {
  const ends = PARTS_OF_DAY.map((words) => [...text.matchAll(words)].at(-1)?.index ?? -1);
  const last = Math.max(...ends);
  return last < 0 ? undefined : ends.indexOf(last);
}

/** A flashback or a dream, which has clothes of its own and leaves the story's as they were. */
export function isElsewhen({ heading }: Setting): boolean {
  const time = heading.slice(Math.max(0, heading.search(/ [-–—] |[(（[]/)));
  return ELSEWHEN.test(time) && !ENDS_ELSEWHEN.test(heading);
}

const statedIn = (text: string): Lapse | undefined =>
  STATED.find(([, words]) => words.test(text))?.[0];

export function timeOf(
  { heading, lighting }: Setting,
  before: StoryTime,
): StoryTime & { lapse: Lapse } {
  const stated = statedIn(heading) ?? statedIn(lighting);
  if (!stated && CONTINUOUS.test(heading)) return { ...before, lapse: 'none' };
  const part = partOfDay(heading) ?? partOfDay(lighting) ?? (stated ? undefined : before.part);
  const day = NUMBERED_DAY.exec(heading)?.[1]?.toLowerCase() ?? before.day;
  const step = part === undefined || before.part === undefined ? 0 : part - before.part;
  const isNewDay = step < 0 || (before.day !== undefined && day !== before.day);
  return { part, day, lapse: stated ?? (isNewDay ? 'night' : step > 1 ? 'hours' : 'minutes') };
}

const OPENING =
  /^(?:(?:super|title|title card|caption) ?: ?)?["“]?(?:(?:the|a|an|on|by|early|it is|it's|some|several|many|few|\d+|one|two|three|four|five|six|ten|al|a la|no|na|le|am|на) ){0,4}/i;
const MAY_LAPSE =
  /later|next|following|after|pass|another|new day|siguiente|seguinte|despu|tard|depois|lendemain|[^\0-\x7f]/i;

/** "The next morning, …" at the start of a shot, as prose and captions have it. */
export function lapseOpening(action: string): Lapse | undefined {
  const start = action.slice(0, 60);
  if (!MAY_LAPSE.test(start)) return undefined;
  const rest = start.replace(OPENING, '');
  return STATED.find(([, words]) => {
    const at = rest.search(words);
    return at === 0 || (at > 0 && at < 4 && !rest.slice(0, at).includes(' '));
  })?.[0];
}
