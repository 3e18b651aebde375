import { isDeepStrictEqual } from 'node:util';
import { readSubject } from '../embedded-subject';
import { seededRandom } from '../random';
import { splitFramePrompt } from '../read/frame-prompt';
import { splitPrompt } from '../read/prompt';
import type { Content, Subject } from '../subject';
import { changeContent } from './change-content';
import { chooseContent } from './content';
import { chooseShot, LAYOUT } from './shot';

export interface Brief {
  prompt: string;
  /** An unsigned 32-bit integer. It decides whatever the prompt leaves open. */
  seed: number;
  references: { label: string; bytes: Buffer }[];
}

/** The labels that lib/generation gives to these references. */
const TO_EDIT = 'Picture to edit';
const TO_RESEMBLE = 'More like this';
const STYLE = 'Series style';

/** Settles all that a sketch shows, and how it is arranged. */
export async function chooseSubject(
  request: Brief,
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
