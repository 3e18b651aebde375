import sharp from 'sharp';
import { backdropFor } from './choose/content';
import { chooseSubject, type Brief } from './choose/subject';
import { drawBoard } from './draw/board';
import { drawOutdoors } from './draw/landscape';
import type { Size } from './draw/layouts';
import { drawPropSheet } from './draw/prop-sheet';
import { drawRoom } from './draw/room';
import { drawSheet } from './draw/sheet';
import { drawShot } from './draw/shot';
import { drawExpressions, drawTurnaround } from './draw/views';
import { subjectToXmp } from './embedded-subject';
import { seededStreams, type RandomStreams } from './random';
import type { Content } from './subject';

export interface SketchRequest extends Brief, Size {
  /** A PNG that is transparent where the first reference may change. */
  mask?: Buffer;
}

/** Draws a character, a place, a prop, a style board or a storyboard frame, as a PNG. */
export async function drawSketch(request: SketchRequest): Promise<Buffer> {
  const { width, height, mask, references } = request;
  const { seeds, ...content } = await chooseSubject(request);
  const streams = seededStreams(seeds);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${draw(content, request, streams)}</svg>`;
  const kept = mask && references[0] && (await outsideMask(references[0].bytes, mask, request));
  return sharp(Buffer.from(svg))
    .composite(kept ? [{ input: kept }] : [])
    .removeAlpha()
    .withXmp(subjectToXmp({ ...content, seeds }))
    .png()
    .toBuffer();
}

function draw(content: Content, size: Size, streams: RandomStreams): string {
  if ('shot' in content) return drawShot(content.shot, size, streams);
  if ('room' in content) return drawRoom(content.room, size, streams);
  if ('prop' in content) return drawPropSheet(content.prop, content.backdrop, size, streams);
  if ('board' in content) return drawBoard(content.board, content.vignette, size, streams);
  if ('scene' in content) return drawOutdoors(content, size, streams);
  const {
    look,
    view,
    mood = 'friendly',
    backdrop = backdropFor(look, '', streams.layout),
  } = content;
  const drawView = { turnaround: drawTurnaround, expressions: drawExpressions, sheet: drawSheet };
  return drawView[view ?? 'sheet']({ ...size, look, backdrop, mood }, streams);
}

/** The original, with a hole where the mask lets the new drawing through. */
async function outsideMask(
  original: Buffer,
  mask: Buffer,
  { width, height }: Size,
): Promise<Buffer> {
  const sized = (bytes: Buffer) =>
    sharp(bytes).resize(width, height, { fit: 'fill' }).ensureAlpha();
  const input = await sized(mask).png().toBuffer();
  return sized(original)
    .composite([{ input, blend: 'dest-in' }])
    .png()
    .toBuffer();
}
