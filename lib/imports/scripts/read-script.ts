import type { Reading, ReadOptions } from '../reading';
import { breakDown } from './break-down';
import { isNamedFountain } from './is-screenplay';
import { pagesOf } from './page-rows';
import { MAX_LETTERS, MAX_LINES, scriptTooLong } from './paragraph';
import { readPages } from './read-pages';
import { readText } from './read-text';

/** As a screenwriting program saves text: a cue stands well to the right of the words under it. */
const PRINTED_SPEECH = /^( {8,80})[ \t]{4,40}[^\s\p{Ll}][^\n\p{Ll}]{0,60}\n\1[^\s]/gmu;
const FOUNTAIN_MARK = /^(Title:|[.@]\p{Lu}|> )|\[\[|\/\*/mu;

function isPrinted(text: string): boolean {
  return !FOUNTAIN_MARK.test(text) && (text.match(PRINTED_SPEECH)?.length ?? 0) > 1;
}

/** Fountain or plain text. */
export function readScript(text: string, options: ReadOptions): Reading {
  if (
    text.length > MAX_LETTERS ||
    text.split(/[\n\f\u2028\u2029]/, MAX_LINES + 1).length > MAX_LINES
  )
    throw scriptTooLong();
  const isFountain = isNamedFountain(options.fileName);
  const script =
    !isFountain && isPrinted(text) ? readPages(pagesOf(text)) : readText(text, { isFountain });
  return breakDown(script, options);
}
