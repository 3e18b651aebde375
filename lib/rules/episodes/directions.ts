import type { Speech } from './dialogue';

/**
 * Brackets that open a row or follow a sentence, and square ones anywhere. Round ones inside a
 * sentence are spoken, as in "I asked him (twice)".
 */
const MID_LINE =
  /(?<=(?:^|[.!?…。！？—–)）\]-]|--) ?)\(([^()\n]{1,200})\)|（([^（）\n]{1,200})）|\[([^[\]\n]{1,200})\]/gm;

/** What tells the typist, the editor or the sound mixer something, and an artist nothing. */
const UNSEEN =
  /^(?:cont(?:['’]?d|inued|inuing|\.)?|more|then|and|(?:after )?(?:a |another )?(?:long |short |brief )?(?:beat|pause|silence|moment)|pre-?lap|overlap(?:ping)?|subtitled?s?|with subtitles|on[ -]?screen|v\.?o|o\.?[sc]|voice[ -]?over|off(?:[ -]?(?:screen|camera|stage))?|filtered|за кадром|з\.?к|画外音?|旁白|オフ|пауза|停顿|間)\.?$/i;

/** How a speech is to be played: each part of its parenthetical, then of those inside its text. */
export function directionsOf({ aside, text }: Speech): string[] {
  const inside = [...text.matchAll(MID_LINE)].map(([, ...groups]) => groups.join(''));
  const parts = [aside, ...inside]
    .flatMap((one) => one.split(/[,;，；、()（）]/))
    .map((part) => part.trim().replace(/^then /i, ''));
  return [...new Set(parts.filter((part) => part && !UNSEEN.test(part)))];
}

/** The words that are heard. */
export function spokenIn({ text }: Speech): string {
  return text.replace(MID_LINE, '').trim();
}
