import {
  oneLine,
  referenceLines,
  TO_FIX,
  withoutRepeats,
  type Brief,
  type Reference,
} from '@/lib/rules/drawing';
import { inWords } from '@/lib/rules/list-in-words';
import { looksOf, type Look } from '@/lib/rules/looks';
import { outfitKeyOf } from '@/lib/rules/placement';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import type { Flow } from '@/lib/series/flow.contract';
import { isFrame, type Frame, type Slot } from '../frames/frame';
import { castBrief } from '../frames/frame-prompt';
import { KEEP_ALL, promptOf } from '../look-prompt';

const KEEP_PICTURE =
  'Edit it. Keep its composition, camera, poses, expressions, place, light and style exactly, and add and remove nobody.';
const CORRECT =
  'Change only what differs from the other references: face, hair, skin, build and clothes.';
const KEEP_FACE = 'Keep this face, hair, skin and build exactly. Take no clothes from it.';

/** The lines of a look's usual prompt that say who it shows. */
const LOOK_LINE = /^(Name|Character|Outfit|View): /;

/** The kept pictures that a character's candidate is corrected by. No picture corrects itself. */
export function modelsOf(flow: Flow, look: Look, uri: string): { face: string; dressed: string } {
  const other = (kept = ''): string => (kept === uri ? '' : kept);
  const outfit = looksOf(flow, look.design).find(({ variant }) => variant === outfitKeyOf(look));
  const dressed = other(outfit?.keptUri);
  // A sheet is drawn from its outfit's picture alone, and so is corrected by that alone.
  const face = look.subject.view && dressed ? dressed : other(look.design.referenceImageUri);
  return { face: face || dressed, dressed };
}

function lookReferences(flow: Flow, look: Look, uri: string): Reference[] {
  const { name, outfit } = look.subject;
  const { face, dressed } = modelsOf(flow, look, uri);
  const label = outfit === EVERYDAY ? name : `${name}, ${outfit}`;
  if (face === dressed) return [{ label, uri: dressed, guidance: KEEP_ALL }];
  return [
    { label: name, uri: face, guidance: KEEP_FACE },
    { label, uri: dressed, guidance: 'Keep these clothes exactly.' },
  ];
}

/** A shot may leave a reference out to make room. That character is still in the frame, and measured. */
function withWholeCast(frame: Frame): Frame {
  const cast = frame.staging.cast.map((figure) => ({
    ...figure,
    leftOut: false,
    uri: figure.outfit?.referenceImageUri || figure.entry.referenceImageUri,
  }));
  return { ...frame, staging: { ...frame.staging, cast } };
}

function lookBrief(flow: Flow, look: Look, uri: string): ReturnType<typeof castBrief> {
  const lines = promptOf(flow, look).split('\n');
  return {
    lines: lines.filter((line) => LOOK_LINE.test(line)),
    references: lookReferences(flow, look, uri),
  };
}

/**
 * What is sent to bring a picture back on model: the picture, and the kept picture of each character
 * in it. The place, the props and the style are already in the picture, so theirs are not sent.
 */
export function fixBrief(flow: Flow, slot: Slot, uri: string, drifted: string[]): Brief {
  const people = isFrame(slot) ? castBrief(withWholeCast(slot)) : lookBrief(flow, slot, uri);
  const references: Reference[] = [
    { label: TO_FIX, uri, role: 'edit', guidance: KEEP_PICTURE },
    ...people.references,
  ];
  const noun = isFrame(slot) ? 'A storyboard frame' : 'A character sheet';
  const lines = [
    `${noun} to correct: return Reference 1 with its characters back on model, and all else as it is. ${CORRECT}`,
    ...(drifted.length > 0
      ? [`Off model, so correct above all: ${oneLine(inWords(drifted))}.`]
      : []),
    ...people.lines,
    ...referenceLines(references),
  ];
  return { prompt: lines.join('\n'), references: withoutRepeats(references) };
}
