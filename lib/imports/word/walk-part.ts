import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { damagedOfficeFile } from '../office-parts';
import { MAX_LINES, scriptTooLong } from '../scripts/paragraph';

/** Hears what shows of one XML part of a Word file. */
interface Listener {
  open?(name: string, value: string | undefined, attributes: Record<string, string>): void;
  close?(name: string): void;
  /** Turns a piece of a run into what it shows as. */
  format?(text: string): string;
  /** At a paragraph's end, before `close`. */
  paragraph?(text: string): void;
  /** For each paragraph of a text box. */
  boxed?(text: string): void;
}

/** About 30 ms of parsing, after which other requests get their turn. */
const CHUNK_LENGTH = 2 ** 19;
/** Deleted or moved text, earlier formatting, drawings with their text boxes, and readings above kanji. */
const UNSEEN = /^(del|moveFrom|\w+PrChange|drawing|pict|AlternateContent|rt|tabs)$/;
const SIGNS = new Map([
  ['tab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

const localOf = (name: string): string => name.slice(name.indexOf(':') + 1);

export async function walkPart(xml: Buffer, listener: Listener): Promise<void> {
  const parser = new SaxesParser();
  let [unseenDepth, boxDepth, count, isInText] = [0, 0, 0, false];
  let [shown, boxed] = ['', ''];
  const show = (text: string): void => void (shown += listener.format?.(text) ?? text);

  parser.on('error', damagedOfficeFile);
  parser.on('opentag', (tag) => {
    const name = localOf(tag.name);
    if (/^(p|tr|tc)$/.test(name) && ++count > 2 * MAX_LINES) throw scriptTooLong();
    if (name === 'txbxContent') boxDepth++;
    isInText = name === 't';
    if (unseenDepth > 0 || UNSEEN.test(name)) return void unseenDepth++;
    listener.open?.(name, tag.attributes['w:val'], tag.attributes);
    show(SIGNS.get(name) ?? '');
  });
  parser.on('text', (text) => {
    if (isInText && boxDepth > 0) boxed += text;
    else if (isInText && unseenDepth === 0) show(text);
  });
  parser.on('closetag', (tag) => {
    const name = localOf(tag.name);
    isInText = false;
    if (name === 'txbxContent') boxDepth--;
    if (name === 'p' && boxed) {
      listener.boxed?.(boxed);
      boxed = '';
    }
    if (unseenDepth > 0) return void unseenDepth--;
    if (name === 'p') {
      listener.paragraph?.(shown);
      shown = '';
    }
    listener.close?.(name);
  });
  const text = xml.toString();
  for (let at = 0; at < text.length; at += CHUNK_LENGTH) {
    parser.write(text.slice(at, at + CHUNK_LENGTH));
    await setImmediate();
  }
  parser.close();
}
