import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { readFile } from '@/lib/imports/read-file';

export const read = async (file, options = {}) =>
  readFile(Buffer.from(await file), { fileName: 'script.txt', ...options });

export const scenesOf = ({ draft }) => draft.episodes.flatMap(({ scenes }) => scenes);
export const speakersOf = ({ entries }) =>
  entries.flatMap(({ list, name }) => (list === 'characters' ? name : []));

/** A line for each heading and each shot. */
export const outline = (reading) =>
  scenesOf(reading).flatMap(({ heading, shots }) => [
    `# ${heading}`,
    ...shots.map(({ action, dialogue }) => [action, dialogue].filter(Boolean).join(' / ')),
  ]);

/** One story, as Final Draft's paragraphs, from which each format is written. */
export const STORY = [
  ['Scene Heading', 'EXT. PIER - NIGHT'],
  [
    'Action',
    'Rain on wet planks. MARA VOSS, 30s, a red coat, waits under the only lamp and counts the boats that have not come home.',
  ],
  ['Character', 'MARA'],
  ['Parenthetical', '(to herself)'],
  ['Dialogue', 'Eleven went out this morning, and I can see nine of them from here.'],
  ['Character', 'OLD TOBBEN (O.S.)'],
  ['Dialogue', 'Ten. Café’s shut, so I counted.'],
  ['Transition', 'CUT TO:'],
  ['Scene Heading', 'INT. BOAT SHED - CONTINUOUS'],
  ['Action', 'OLD TOBBEN (70, a grey beard) mends a net.'],
  ['Character', "OLD TOBBEN (CONT'D)"],
  ['Dialogue', 'Shut the door.'],
];

export function fountainOf(story) {
  const isUnder = (type) => type === 'Dialogue' || type === 'Parenthetical';
  return `${story
    .map(([type, text]) => (isUnder(type) ? '\n' : '\n\n') + text)
    .join('')
    .trim()}\n`;
}

export function finalDraftOf(story) {
  const paragraphs = story.map(
    ([type, text]) => `<Paragraph Type="${type}"><Text>${text}</Text></Paragraph>`,
  );
  return `<?xml version="1.0"?>\n<FinalDraft><Content>${paragraphs.join('\n')}</Content></FinalDraft>`;
}

/** Indent and width, in characters. */
const MEASURES = {
  Character: [22, 38],
  Parenthetical: [16, 25],
  Dialogue: [10, 35],
  Transition: [45, 20],
};

/** As a screenwriting program prints it. */
export function printedLines(story) {
  return story.flatMap(([type, text]) => {
    const [indent, width] = MEASURES[type] ?? [0, 60];
    const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, 'g'));
    const space = type === 'Dialogue' || type === 'Parenthetical' ? [] : [''];
    return [...space, ...lines.map((line) => ' '.repeat(indent) + line)];
  });
}

/** `pages` holds the lines of each. `decorate` may draw more on a page. */
export function pdfOf(pages, { decorate = undefined, font = 'Courier', ...options } = {}) {
  const pdf = new PDFDocument({ autoFirstPage: false, ...options });
  pages.forEach((lines, page) => {
    pdf.addPage({ margin: 0 }).font(font).fontSize(12);
    lines.forEach((line, row) => {
      for (const { 0: text, index } of line.matchAll(/\S+( \S+)*/g))
        pdf.text(text, 72 + index * 7.2, 48 + row * (font === 'Courier' ? 12 : 18), {
          lineBreak: false,
        });
    });
    decorate?.(pdf, page);
  });
  pdf.end();
  return buffer(pdf);
}

/** About a page for each two scenes, no two of them alike. */
export function longStory(scenes) {
  return Array.from({ length: scenes }, (_, scene) => [
    ['Scene Heading', `INT. CABIN ${scene % 40} - DAY`],
    ['Action', `Mara opens crate ${scene} and finds it full of wet rope, which she hands to Pim.`],
    ...[1, 2, 3, 4, 5].flatMap((turn) => [
      ['Character', turn % 2 ? 'MARA' : 'PIM'],
      ['Dialogue', `That makes ${scene * 5 + turn} of them, and not one is what we paid for.`],
    ]),
  ]).flat();
}
