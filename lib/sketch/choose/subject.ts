import { isDeepStrictEqual } from 'node:util';
import { readSubject } from '../embedded-subject';
import { seededRandom } from '../random';
import { splitFramePrompt } from '../read/frame-prompt';
import { splitPrompt } from '../read/prompt';
import type { Content, Subject } from '../subject';
import { changeContent } from './change-content';
import { chooseContent } from './content';
import { fixContent } from './fix';
import { chooseFollowed } from './followed';
import { chooseShot } from './shot';

export interface Brief {
  prompt: string;
  /** An unsigned 32-bit integer. It decides whatever the prompt leaves open. */
  seed: number;
  references: { label: string; bytes: Buffer }[];
}

/** Settles all that a sketch shows, and how it is arranged. */
export async function chooseSubject(
  request: Brief,
): Promise<Content & Required<Pick<Subject, 'seeds'>>> {
  const random = seededRandom(request.seed);
  const prompt = splitPrompt(request.prompt);
  const fresh = {
    layout: (request.seed ^ 0x5bd1e995) >>> 0,
    detail: (request.seed ^ 0x1b873593) >>> 0,
  };
  const shown = await Promise.all(
    request.references.map(async ({ label, bytes }) => ({
      label,
      subject: await readSubject(bytes),
    })),
  );
  const followed = chooseFollowed(request.prompt, shown);

  if (followed.kind === 'change') {
    const { seeds = fresh, ...before } = followed.parent;
    const isLabelled = prompt.kind ?? splitFramePrompt(request.prompt);
    const words = isLabelled ? prompt.direction : `${prompt.description}. ${prompt.direction}`;
    const content = changeContent(before, words, random);
    // An edit moves nothing, unless its words were not understood and it would be a copy.
    const isStill = followed.isEdit && !isDeepStrictEqual(asStored(content), before);
    return { ...content, seeds: isStill ? seeds : { ...seeds, detail: fresh.detail } };
  }
  if (followed.kind === 'fix frame' || followed.kind === 'fix sheet') {
    const content = changeContent(fixContent(followed), prompt.direction, random);
    return { ...content, seeds: followed.parent.seeds ?? fresh };
  }
  if (followed.kind === 'frame') {
    const layout = followed.layout?.seeds?.layout ?? fresh.layout;
    return { shot: chooseShot(followed), seeds: { ...fresh, layout } };
  }
  const given = { look: followed.person?.look, palette: followed.board?.board };
  const content = chooseContent(prompt, given, random);
  return { ...changeContent(content, prompt.direction, random), seeds: fresh };
}

function asStored(content: Content): unknown {
  return JSON.parse(JSON.stringify(content));
}
