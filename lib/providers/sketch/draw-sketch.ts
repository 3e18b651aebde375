import sharp from 'sharp';
import { chooseLook } from './choose-look';
import { chooseBackdrop } from './draw/backdrop';
import { drawLandscape } from './draw/landscape';
import { drawSheet } from './draw/sheet';
import { readSubject, subjectToXmp, type Subject } from './embedded-subject';
import { seededRandom } from './random';
import { readDescription } from './read/description';
import { splitPrompt } from './read/prompt';
import { readScene } from './read/scene';

export interface SketchRequest {
  prompt: string;
  width: number;
  height: number;
  /** An unsigned 32-bit integer. It decides whatever the prompt leaves open. */
  seed: number;
  references: { label: string; bytes: Buffer }[];
}

/** Draws a character sheet, or a landscape when the prompt has nobody in it, as a PNG. */
export async function drawSketch(request: SketchRequest): Promise<Buffer> {
  const { width, height } = request;
  const random = seededRandom(request.seed);
  const prompt = splitPrompt(request.prompt);

  const kept = await Promise.all(request.references.map(({ bytes }) => readSubject(bytes)));
  const keptLook = kept.find((subject) => subject !== null && 'look' in subject)?.look;
  const keptScene = kept.find((subject) => subject !== null && 'scene' in subject)?.scene;
  const isSuited = !prompt.isCharacter && Boolean(keptLook?.clothes.spacesuit);
  const description = readDescription(prompt.description, isSuited);

  let subject: Subject;
  let drawing: string;
  if (prompt.isCharacter || prompt.outfit !== null || keptLook || description.hasPerson) {
    const look = chooseLook(prompt, description, keptLook, random);
    const backdrop = chooseBackdrop(prompt.style, look, random);
    subject = { look };
    drawing = drawSheet({ look, backdrop, mood: description.mood, width, height }, random);
  } else {
    const scene = readScene(`${prompt.description}. ${prompt.style}`, keptScene);
    subject = { scene };
    drawing = drawLandscape(scene, width, height, random);
  }

  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${drawing}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha().withXmp(subjectToXmp(subject)).png().toBuffer();
}
