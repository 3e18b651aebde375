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

/** The cue that starts a row of dialogue, if it has one. `text` is the rest of the row. */
export function speechOf(row: string): Speech {
  const [cue = '', speaker = '', aside = ''] = CUE.exec(row) ?? [];
  return { speaker: speaker.trim(), aside, text: row.slice(cue.length) };
}

/** A shot's dialogue has a row for each speech: `Name: line` or `Name (aside): line`. */
export function speechesOf(dialogue: string): Speech[] {
  const speeches: Speech[] = [];
  for (const row of dialogue.split(/\r?\n/)) {
    const speech = speechOf(row.trim());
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

/** Whether the speaker is heard and not seen. */
export function isOffScreen({ aside }: Speech): boolean {
  return /\b(v\.?o|o\.?[sc]|off|voice|phone|radio|filtered)\b|з\.?к|за кадром|画外|旁白|声|オフ/i.test(
    aside,
  );
}
