// What a single line of a script can be, other than a heading. Each takes a tidy line.
import { isHeading } from './headings';
import { isCapitals, wordCount } from './text';

const MAX_MARK_LENGTH = 120;
const matches = (pattern: RegExp) => (line: string) =>
  line.length <= MAX_MARK_LENGTH && pattern.test(line);

const endsInTo = matches(/^[^\p{Ll}]*\bTO:$/u);
const isNamedTransition = matches(
  /^((fade|iris) (in|out|up|to black|to white)|(smash |hard |match |jump )?cut( to( black)?)?|dissolve( to)?|intercut( with)?|back to scene|(the )?end|end of (the )?(act|episode|teaser|scene|pilot|show)( \w+)?|act (\d+|[ivx]+|one|two|three|four|five|six)|teaser|cold open|затемнение|из затемнения|зтм|склейка|конец( \S+ серии| серии)?|淡入|淡出|切至|切|转场|【?(闪回|闪出|闪回结束)】?|黑场|完|本集完|全剧终|終|おわり|つづく|暗転|F\.?[IO])[.:：。]?$/iu,
);

/** A cut, a fade or the end of an act: nothing to draw. */
export const isTransition = (line: string): boolean =>
  endsInTo(line) || (isNamedTransition(line) && !/^\p{Ll}|^(Cut|End)\b\.?$/u.test(line));

/** What a printed page adds to a script. */
export const isPageFurniture = matches(
  /^(\(MORE\)|(\d+\w? )?\(?CONTINUED\)?:?( \(\d+\))?( \d+\w?)?|\(ДАЛЬШЕ\)|(\d+\w? )?OMITTED( \d+\w?)?|[-=_*~×＊ ]{3,})$/,
);

const WORDS = 'one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen';
const ORDINAL = '(?:перв|втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят)[аь]я';
const COUNT = String.raw`[\d０-９一二三四五六七八九十百零〇]{1,5}`;
const SEASON = String.raw`(?:(?:season|saison|temporada|staffel|сезон) (?<season>\d{1,3}|${WORDS})|第(?<ji>${COUNT})季)`;
const EPISODE = new RegExp(
  String.raw`^(?:${SEASON}[ ,.:–—-]*)?(?:(?:episode|ep\.?|épisode|episodio|episódio|capítulo|folge|серия|эпизод) ?[#№]? ?(?:\d{1,4}|[IVX]{1,6}|${WORDS}|${ORDINAL})|(?:\d{1,3}(?:-?я)?|${ORDINAL}) серия|S(?<s>\d{1,2}) ?E\d{1,3})(?:$| ?[.:：–—("“«-]| (?=[^a-zа-я]+$))|^(?:第${COUNT}季 ?)?(?:第 ?${COUNT} ?[集话話回]|제? ?\d{1,3} ?[화회])(?:$|[ :：「『《（(—-])`,
  'iu',
);
const SEASON_ALONE = new RegExp(`^${SEASON}(?:$| ?[:：–—-])`, 'iu');

/** "Episode 2: The Storm", "第2集" or "Season 1". */
export function readEpisodeMark(given: string): { title: string; season: string } | undefined {
  if (given.length > MAX_MARK_LENGTH) return undefined;
  const line = given.replace(/^[[【](.*)[\]】]$/, '$1');
  const episode = EPISODE.exec(line);
  const found = episode ?? SEASON_ALONE.exec(line);
  if (!found) return undefined;
  const { season, ji, s } = found.groups ?? {};
  const number = WORDS.split('|').indexOf(season?.toLowerCase() ?? '') + 1 || Number(season ?? s);
  return { title: episode ? line : '', season: ji ? `第${ji}季` : number ? String(number) : '' };
}

const CAST_TITLE =
  'characters|cast|cast of characters|dramatis personae|действующие лица|персонажи|人物|人物表|人物介绍|人物小传|主要人物|出场人物|角色|登場人物|등장인물';
export const startsCastList = matches(
  new RegExp(`^(?:[一二三1-3][、.] ?)?[【[]?(${CAST_TITLE})[】\\]]?[:：]?$`, 'iu'),
);

const PRESENT = new RegExp(`^(?:${CAST_TITLE}) ?[:：] ?(.+)`, 'iu');
/** The names of "人物：林夏、顾北". */
export const namesPresent = (line: string): string | undefined => PRESENT.exec(line)?.[1];

/** Tells the camera where to be, and so belongs to the action after it. */
export const isDirection = (line: string): boolean =>
  isCapitals(line) &&
  line.length <= MAX_MARK_LENGTH &&
  /^((EXTREME |MEDIUM |NEW |ANOTHER |REVERSE |HIGH |LOW )?(CLOSE|WIDER?|ANGLE)\b|INSERT\b|E?CU\b|BACK (ON|TO)\b|КРУПН)|\b(POV|SHOT)\b/.test(
    line,
  );

/** Words before a colon, or above a line, that are nobody's name. */
const isLabel = matches(
  /^(super|superimpose|title|titles|title card|subtitle|caption|chyron|text|on ?screen|note|notes|n\.?b|sfx|vfx|fx|sound|music|camera|shot( \d+)?|panel( \d+)?|action|visual|setting|location|place|time|date|duration|synopsis|logline|summary|genre|author|written by|draft|credit|source|contact|copyright|int|ext|at rise|montage|flashback|continuous|(\w+ )*later|meanwhile|silence|beat|black|титр|надпись|место|время|звук|музыка|字幕|时间|時間|地点|地點|場所|.{0,4}(简介|梗概|小传)|类型|题材|内外景|画面.{0,2}|镜头.{0,3}|特写|音效|音乐|动作|备注|注|标题|作者|编剧|テロップ|タイトル|ト書き?|SE|BGM|자막)$/iu,
);

const MAX_NAME_WORDS = 6;
const MAX_CUE_NAME = 59;
const MAX_UNSPACED_NAME = 12;

export interface Cue {
  name: string;
  /** V.O. and the like, but never CONT'D. */
  extensions: string[];
}

const BRACKETED = /[(（[【]([^()（）[\]【】]*)[)）\]】]/g;
const CONTINUED = /^(cont(['’‘`]?d|inued|inuing)?\.?|more|прод(олж\p{L}*)?\.?|续|続き?)$/iu;
const BARE_EXTENSION =
  /(?:(?<= )(?:V\.O|O\.[SC])\.?|(?<= )CONT['’]D|(?<=[^\0-\u2fff] ?)(?:OS|VO|os|vo|[MNＭＮ]|の声))$/;

const NARRATOR = /^(narrator|narration|рассказчик|旁白|画外音|ナレーション|ナレーター|내레이션)$/i;

export function readCue(text: string): Cue {
  const extensions = [...text.matchAll(BRACKETED)].map(([, inside = '']) => inside.trim());
  const named = text.replace(BRACKETED, '').replace(/[:：^* ]{1,9}$/, '');
  const bare = BARE_EXTENSION.exec(named)?.[0] ?? '';
  const name = named.slice(0, named.length - bare.length).trim();
  const implied = NARRATOR.test(name) && extensions.length === 0 ? 'V.O.' : '';
  return {
    name,
    extensions: [bare || implied, ...extensions]
      .filter((one) => one && !CONTINUED.test(one))
      .map((one) => (/^(の声|[MNＭＮ])$/.test(one) ? 'V.O.' : one.replace(/\. (?=\w\.)/g, '.'))),
  };
}

function couldBeName(name: string): boolean {
  if (!/\p{L}/u.test(name) || name.length > MAX_CUE_NAME || isLabel(name)) return false;
  if (/[!?:：;^()（）[\]。，、！？…「」《》【】△▲—]|--|\.\.|^[-–"“*<>.]|,$/.test(name))
    return false;
  const isCaseless = !/[\p{Lu}\p{Ll}]{2}/u.test(name);
  const longest = Math.max(...name.split(' ').map(({ length }) => length));
  if (isCaseless && (longest > MAX_UNSPACED_NAME || wordCount(name) > 3)) return false;
  // "MARA JR." is a name, and "NOTHING MOVES." is not.
  return wordCount(name) <= MAX_NAME_WORDS && !/\p{L}{4}\.$/u.test(name);
}

/** Could name the speaker of the line below it. `anyCase` is for where the layout says as much. */
export function isCue(line: string, { anyCase = false } = {}): boolean {
  if (line.length > MAX_MARK_LENGTH || /\^./.test(line)) return false;
  const { name } = readCue(line);
  if (/\p{Ll}/u.test(name.replace(/\b(Ma?c|De|Di|La|Le)(?=\p{Lu})/gu, '')) && !anyCase)
    return false;
  return couldBeName(name) && !isHeading(line) && !isTransition(line) && !isDirection(name);
}

const NAMED_LINE =
  /^(?:[-–—*•] )?([^:：(（「]{1,60}(?:[(（][^()（）]{0,200}[)）] ?){0,2})(?::(?!\/\/|\d\d) ?|： ?|(?=「))(.+)$/;

/** `Mara (quietly): Hello`, `林夏：你好` or `太郎「おはよう」`. */
export function readNamedLine(line: string): { cue: string; words: string } | undefined {
  const [, cue, words] = NAMED_LINE.exec(line) ?? [];
  if (!cue || !words) return undefined;
  const { name } = readCue(cue);
  if (!couldBeName(name) || name.includes(',') || isHeading(line)) return undefined;
  // "The sign reads:" and "她低声说：" are narration, and so is 看板に「閉店」とある.
  const [first = '', ...others] = name.split(' ');
  const isNarration =
    others.length > 3 ||
    /^\p{Ll}/u.test(first) ||
    (others.length > 1 && /^\p{Ll}/u.test(others.at(-1) ?? '')) ||
    /^\p{Ll}+(s|ed|ет|ит)$/u.test(others.at(-1) ?? '') ||
    /.[说道问喊着]$|\P{sc=Hiragana}[にはがを]$/u.test(name) ||
    (words.startsWith('「') && /」[^「(（]*[^」)）]$/.test(words.slice(-200)));
  return isNarration ? undefined : { cue: cue.trim(), words };
}

export const isAside = (line: string): boolean => /^[(（][^()（）]*[)）]$/.test(line);
