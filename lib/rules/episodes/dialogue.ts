import { findByName } from '../names';

export interface Speech {
  /** Empty for words that name nobody. */
  speaker: string;
  /** What stands in brackets after the name, as "V.O." or "whispering". */
  aside: string;
  text: string;
}

/** A longer start, or one that ends a sentence, is speech that happens to hold a colon. */
const CUE =
  /^([^\s:：(（!?"“][^:：(（!?"“]{0,59}?)\s?(?:[(（]([^:：]{0,200})[)）])?(?::(?:\s+|$)|：\s*)/;

/** Tells a name with brackets, as "Mara (young)", from a name with an aside. */
export type IsName = (name: string) => boolean;

/** The first aside of several: a script has "young, V.O.", and a person types "young) (V.O.". */
const FIRST_ASIDE = /^([^,，)）]*)[,，)）]\s?[(（]?(.*)$/s;

/** The cue that starts a row of dialogue, if it has one. `text` is the rest of the row. */
export function speechOf(row: string, isName?: IsName): Speech {
  const [cue = '', speaker = '', aside = ''] = CUE.exec(row) ?? [];
  const speech = { speaker: speaker.trim(), aside, text: row.slice(cue.length) };
  if (!aside || !isName) return speech;
  const opening = cue.slice(0, cue.search(/[(（]/) + 1);
  const closing = opening.endsWith('(') ? ')' : '）';
  const [, first = aside, others = ''] = FIRST_ASIDE.exec(aside) ?? [];
  const readings = [
    { ...speech, speaker: opening + aside + closing, aside: '' },
    { ...speech, speaker: opening + first + closing, aside: others },
  ];
  return readings.find((one) => isName(one.speaker)) ?? speech;
}

/** The row with another name for the speaker of `speech`, which was read from it. */
export function withSpeaker(row: string, speech: Speech, speaker: string): string {
  return row.includes(speech.speaker)
    ? row.replace(speech.speaker, () => speaker)
    : dialogueOf([{ ...speech, speaker }]);
}

/** An `IsName` for a caller that knows only a shot's cast, and not the series. */
export function isNameIn(cast: { name: string }[]): IsName {
  return (name) => findByName(cast, name) !== undefined;
}

/** A shot's dialogue has a row for each speech: `Name: line` or `Name (aside): line`. */
export function speechesOf(dialogue: string, isName?: IsName): Speech[] {
  const speeches: Speech[] = [];
  for (const row of dialogue.split(/\r?\n/)) {
    const speech = speechOf(row.trim(), isName);
    const last = speeches.at(-1);
    if (speech.speaker || (speech.text && !last)) speeches.push(speech);
    else if (speech.text && last) last.text = `${last.text}\n${speech.text}`.trim();
  }
  return speeches;
}

export function dialogueOf(speeches: Speech[]): string {
  return speeches
    .map(({ speaker, aside, text }) =>
      speaker ? `${speaker}${aside && ` (${aside})`}: ${text}` : text,
    )
    .join('\n');
}

const DEVICE = String.raw`(?:tele|cell ?|speaker)?phone|radio|(?:loud)?speakers?|intercom|comms?|walkie(?:-talkie)?|earpiece|headset|tannoy|p\.?a|tape|recording|voicemail|answering machine`;
const PART_END = String.raw`\.?(?=$|[,;/)])`;

/**
 * "Into phone", "off her look" and "low voice" are said by someone who is seen. 声 alone is a voice
 * with nobody to see, but 低声 and 小声で only say how a line is spoken, as резко does.
 */
/** Part of a pattern: the rooms from which a voice may come. */
export const ROOMS =
  '(?:bath|bed|back|store|wash|rest)?room|kitchen|hall(?:way)?|corridor|landing|stairs|stairwell|attic|loft|cellar|basement|garage|garden|yard|porch|pantry|shower|toilet|office|study';
const OFF_SCREEN = new RegExp(
  [
    String.raw`\b(?:v\.?o|o\.?[sc]|filtered|unseen|pre-?lap|voice[ -]?(?:over|only|off)|off[ -]?(?:screen|stage|camera|panel|frame)|(?:en|em|im|voix|voz) off)\b`,
    String.raw`(?:^|[,;/(] ?)(?:(?:calling |shouting |from )?off|within|(?:(?:his|her|\S{1,30}['’]s) )?voice|${DEVICE})${PART_END}`,
    String.raw`\b(?:on|over|through|via|from) (?:the )?(?:${DEVICE})\b`,
    String.raw`\b(?:from (?:outside|inside|upstairs|downstairs|(?:the|another|his|her) (?:[a-z]{3,12} )?(?:${ROOMS})(?! (?:table|counter|floor|window|sink|door)))|(?:through|behind) the (?:[a-z]{3,12} )?(?:door|wall))\b`,
    '(?<![а-яё])з\\.?к(?![а-яё])|за кадром|画外|旁白|オフ',
    '(?:^|[,，、 の心]|电话|電話|广播|门外|[里中]的?)[声聲]音?(?:のみ|だけ)?(?=$|[,，、 ])',
  ].join('|'),
  'i',
);

/** Whether the speaker is heard and not seen. */
export const isOffScreen = ({ aside }: Speech): boolean => OFF_SCREEN.test(aside);
