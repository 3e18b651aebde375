import sharp from 'sharp';
import { chooseClothes } from './choose-clothes';
import { choosePerson } from './choose-person';
import { chooseBackdrop } from './draw/backdrop';
import { drawLandscape } from './draw/landscape';
import { drawSheet } from './draw/sheet';
import { readSubject, subjectToXmp, type Subject } from './embedded-subject';
import type { Look } from './look';
import { seededRandom, type Random } from './random';
import { readDescription, type Description } from './read/description';
import { splitPrompt, type Prompt } from './read/prompt';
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
  const description = readDescription(prompt.description);
  const kept = await Promise.all(request.references.map(({ bytes }) => readSubject(bytes)));
  const keptLook = kept.find((subject) => subject !== null && 'look' in subject)?.look;
  const keptScene = kept.find((subject) => subject !== null && 'scene' in subject)?.scene;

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

function chooseLook(
  prompt: Prompt,
  description: Description,
  kept: Look | undefined,
  random: Random,
): Look {
  // A Character line describes the kept person over again, whereas free text asks for a change.
  const person =
    kept && prompt.isCharacter
      ? kept.person
      : choosePerson(description.person, kept?.person, random);
  if (prompt.outfit === null) {
    return { person, clothes: chooseClothes(description.clothes, person, kept?.clothes, random) };
  }

  const outfit = readDescription(prompt.outfit);
  const { glasses, glassesColour } = outfit.person;
  const clothes = chooseClothes(outfit.clothes, person, undefined, random);
  // A hijab or a turban belongs to the person more than to the outfit.
  const ownHat = chooseClothes(description.clothes, person, kept?.clothes, random).hat;
  const staysCovered = ownHat?.kind === 'hijab' || ownHat?.kind === 'turban';
  if (staysCovered && clothes.hat?.kind !== ownHat.kind) clothes.hat = ownHat;
  return { person: choosePerson({ glasses, glassesColour }, person, random), clothes };
}
