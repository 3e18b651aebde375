import { isDeepStrictEqual } from 'node:util';
import sharp from 'sharp';
import { backdropFor, changeContent, chooseContent } from './choose-content';
import { chooseShot, LAYOUT } from './choose-shot';
import { drawBoard } from './draw/board';
import { drawLandscape } from './draw/landscape';
import type { Size } from './draw/layouts';
import { drawPropSheet } from './draw/prop-sheet';
import { drawRoom } from './draw/room';
import { drawSheet } from './draw/sheet';
import { drawShot } from './draw/shot';
import { drawExpressions, drawTurnaround } from './draw/views';
import { readSubject, subjectToXmp } from './embedded-subject';
import { seededRandom, type Dice } from './random';
import { splitFramePrompt } from './read/frame-prompt';
import { splitPrompt } from './read/prompt';
import type { Content, Subject } from './subject';

export interface SketchRequest extends Size {
  prompt: string;
  /** An unsigned 32-bit integer. It decides whatever the prompt leaves open. */
  seed: number;
  references: { label: string; bytes: Buffer }[];
  /** A PNG that is transparent where the first reference may change. */
  mask?: Buffer;
}

const TO_EDIT = 'Picture to edit';
const TO_RESEMBLE = 'More like this';
const STYLE = 'Series style';

/** Draws a character, a place, a prop, a style board or a storyboard frame, as a PNG. */
export async function drawSketch(request: SketchRequest): Promise<Buffer> {
  const { width, height, mask, references } = request;
  const { seeds, ...content } = await chooseSubject(request);
  const dice = { layout: seededRandom(seeds.layout), detail: seededRandom(seeds.detail) };
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${draw(content, request, dice)}</svg>`;
  const kept = mask && references[0] && (await outsideMask(references[0].bytes, mask, request));
  return sharp(Buffer.from(svg))
    .composite(kept ? [{ input: kept }] : [])
    .removeAlpha()
    .withXmp(subjectToXmp({ ...content, seeds }))
    .png()
    .toBuffer();
}

async function chooseSubject(
  request: SketchRequest,
): Promise<Content & Required<Pick<Subject, 'seeds'>>> {
  const random = seededRandom(request.seed);
  const prompt = splitPrompt(request.prompt);
  const frame = splitFramePrompt(request.prompt);
  const fresh = {
    layout: (request.seed ^ 0x5bd1e995) >>> 0,
    detail: (request.seed ^ 0x1b873593) >>> 0,
  };
  const read = await Promise.all(
    request.references.map(async ({ label, bytes }) => ({
      label,
      subject: await readSubject(bytes),
    })),
  );
  const labelled = (name: string) => read.find(({ label }) => label === name)?.subject;
  const others = read.flatMap(({ label, subject }) => (label !== STYLE && subject) || []);
  const edited = labelled(TO_EDIT);
  const parent = edited ?? labelled(TO_RESEMBLE);

  if (parent) {
    const { seeds = fresh, ...before } = parent;
    const words =
      prompt.kind || frame ? prompt.direction : `${prompt.description}. ${prompt.direction}`;
    const content = changeContent(before, words, random);
    // An edit moves nothing, unless its words were not understood and it would be a copy.
    const isStill = edited && !isDeepStrictEqual(asStored(content), before);
    return { ...content, seeds: isStill ? seeds : { ...seeds, detail: fresh.detail } };
  }

  const style = labelled(STYLE);
  const palette = style && 'board' in style ? style.board : undefined;
  if (frame) {
    const layout = labelled(LAYOUT)?.seeds?.layout ?? fresh.layout;
    return { shot: chooseShot(frame, read, palette), seeds: { ...fresh, layout } };
  }
  const look = others.find((subject) => 'look' in subject)?.look;
  const content = chooseContent(prompt, { look, palette }, random);
  return { ...changeContent(content, prompt.direction, random), seeds: fresh };
}

function asStored(content: Content): unknown {
  return JSON.parse(JSON.stringify(content));
}

function draw(content: Content, size: Size, dice: Dice): string {
  if ('shot' in content) return drawShot(content.shot, size, dice);
  if ('room' in content) return drawRoom(content.room, size, dice);
  if ('prop' in content) return drawPropSheet(content.prop, content.backdrop, size, dice);
  if ('board' in content) return drawBoard(content.board, content.vignette, size, dice);
  if ('scene' in content) {
    const { scene, palette } = content;
    return drawLandscape(scene, size, dice, palette && { palette, strength: 0.35 });
  }
  const { look, view, mood = 'friendly', backdrop = backdropFor(look, '', dice.layout) } = content;
  const drawView = { turnaround: drawTurnaround, expressions: drawExpressions, sheet: drawSheet };
  return drawView[view ?? 'sheet']({ ...size, look, backdrop, mood }, dice);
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
