import { readDelimited } from './lists/read-delimited';
import { findHeader } from './lists/find-header';

const SAMPLE_LENGTH = 20_000;
/** A one-column list has its header near the top. Further down, "CAST" may be a line of a script. */
const TITLE_ROWS = 4;

const SIGNS = [
  /^Title:.*\n(.+\n)*?(Credit|Authors?|Source|Draft date):/i,
  /(^|\n\n)(INT|EXT|EST|I\/E|ИНТ|НАТ|内景|外景)[./ ].*\n\n/i,
  // A speaker in capitals, above their words.
  /\n\n[ \t]*(@.+|\p{Lu}[\p{Lu}\d .'-]+(\(.*\))?\^?)\n[ \t]*\S.*[.!?)…]\n/u,
];

/** Without this, each line of a script would be taken for a name. */
export function isScreenplay(text: string, fileName: string): boolean {
  const sample = `${text.slice(0, SAMPLE_LENGTH)}\n\n`;
  if (sample.includes('<FinalDraft')) return true;
  if (!/\.(fountain|spmd)$/i.test(fileName) && !SIGNS.some((sign) => sign.test(sample)))
    return false;
  const header = findHeader(readDelimited(sample, { lenient: true }).sheet.rows);
  return !header || (header.knownCells < 2 && header.index >= TITLE_ROWS);
}
