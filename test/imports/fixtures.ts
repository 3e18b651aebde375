import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { withPngChunk } from '@/lib/assets/png-chunks';
import { picture } from '../doubles/pictures';

export function zipOf(files: Record<string, string | Buffer>) {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

function sheetXml({ rows = [], merged = [], more = '' }) {
  const cell = (text, x, y) =>
    text
      ? `<c r="${String.fromCharCode(65 + x)}${y + 1}" t="inlineStr"><is><t>${text}</t></is></c>`
      : '';
  const data = rows.map(
    (row, y) => `<row r="${y + 1}">${row.map((text, x) => cell(text, x, y)).join('')}</row>`,
  );
  const merges = merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('');
  return `<worksheet><sheetData>${data.join('')}${more}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`;
}

/** An XLSX of sheets by name, each with `rows`, and perhaps `merged` ranges, a `state` and `more` XML. */
export function workbook(sheets) {
  const all = Object.entries(sheets);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const listed = all.map(
    ([name, { state = 'visible' }], n) =>
      `<sheet name="${name}" sheetId="${n + 1}" state="${state}" r:id="r${n}"/>`,
  );
  const links = all.map(
    (_, n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/s${n}.xml"/>`,
  );
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    ...Object.fromEntries(all.map(([, sheet], n) => [`xl/worksheets/s${n}.xml`, sheetXml(sheet)])),
  });
}

export const encodeCard = (card) => Buffer.from(JSON.stringify(card)).toString('base64');

/** A picture with a card under each keyword. */
export async function cardPng(cards, colour = 'card') {
  return Object.entries(cards).reduce(
    (png, [keyword, card]) =>
      withPngChunk(png, 'tEXt', Buffer.from(`${keyword}\0${encodeCard(card)}`)),
    await picture(colour),
  );
}
