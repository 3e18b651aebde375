import { SaxesParser } from 'saxes';
import { invalidField, messageOf } from '@/lib/rules/errors';
import { MAX_LINES, scriptTooLong, type Paragraph, type Script } from './paragraph';
import { typeOfStyle } from './styles';
import { tidy } from './text';

/** Notes, summaries, beats and omitted scenes hold paragraphs too, but are not the script. */
const SCRIPT_PARTS = ['Paragraph', 'DualDialogue', 'Text'];
const MAX_DEPTH = 50;
/** Final Draft lets them through, and XML forbids them. */
const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f]|&#(?:[0-8]|1[124-9]|2\d|3[01]);/g;

export function readFinalDraft(xml: string): Script {
  const parser = new SaxesParser();
  const paragraphs: Paragraph[] = [];
  const path: string[] = [];
  let open = { style: '', runs: [] as string[] };
  let [title, dualCues] = ['', 0];
  const isIn = (...parents: string[]): boolean =>
    parents.every((name, index) => path[index + 1] === name) &&
    path.slice(parents.length + 1).every((name) => SCRIPT_PARTS.includes(name));
  const isRead = (): boolean => isIn('Content') || isIn('TitlePage', 'Content');
  const addRun = (run: string): void => {
    if (path.at(-1) === 'Text' && isRead()) open.runs.push(run);
  };

  parser.on('error', (error) => {
    throw invalidField('', `The Final Draft file is damaged at line ${messageOf(error)}`);
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (path.push(name) > MAX_DEPTH) parser.fail('its elements are nested too deeply.');
    if (name === 'DualDialogue') dualCues = 0;
    if (name === 'Paragraph' && isRead())
      open = { style: (attributes.Type ?? '').toLowerCase(), runs: [] };
  });
  parser.on('text', addRun);
  parser.on('cdata', addRun);
  parser.on('closetag', ({ name }) => {
    // A run may end in the middle of a word, so only the whole is trimmed.
    const text = name === 'Paragraph' && isRead() ? tidy(open.runs.splice(0).join('')) : '';
    const type = text && isIn('Content') ? typeOfStyle(open.style, text) : undefined;
    if (type) {
      const isDual = type === 'cue' && path.includes('DualDialogue') && dualCues++ > 0;
      if (paragraphs.push({ type, text, isDual }) > MAX_LINES) throw scriptTooLong();
    } else if (!isIn('Content')) title ||= text;
    path.pop();
  });
  parser.write(xml.replace(CONTROL, ' ').trimStart()).close();
  return { title, paragraphs, warnings: [] };
}
