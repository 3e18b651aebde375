import type { DesignKind } from '@/lib/assets/image.contract';
import { bodyAndClothes } from '@/lib/rules/costume/body-and-clothes';
import { oneLine, referenceLines, type Reference } from '@/lib/rules/drawing';
import type { Look } from '@/lib/rules/looks';
import { STYLE_NAME, type View } from '@/lib/rules/placement';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import type { Flow } from '@/lib/series/flow.contract';

const KINDS: Record<DesignKind, { label: string; opening: string }> = {
  character: {
    label: 'Character',
    opening:
      'A character reference sheet for an illustrated series: one full-length figure in a relaxed standing pose, beside a large portrait of the same face, on a plain backdrop, with no lettering.',
  },
  location: {
    label: 'Location',
    opening:
      'A location reference for an illustrated series: one wide establishing view with nobody in it, and no lettering.',
  },
  prop: {
    label: 'Prop',
    opening:
      'A prop reference for an illustrated series: the object alone and whole, on a plain backdrop, with no lettering.',
  },
  style: {
    label: 'Style board',
    opening:
      'A style board for an illustrated series: a small scene and colour swatches that show its palette, line and shading, with no characters and no lettering.',
  },
};

const VIEW_OPENING =
  'A model sheet of one character for an illustrated series, on a plain backdrop, with no lettering.';

const VIEW_LINES: Record<View, string> = {
  turnaround:
    'View: turnaround. The same full-length figure four times in a row, at one height: front, three-quarter, side and back.',
  expressions:
    'View: expressions. The same head and shoulders six times in a grid: calm, happy, sad, angry, surprised and afraid.',
};

export const KEEP_ALL = 'Keep this face, hair, skin, build and clothes exactly.';
export const CHANGE_CLOTHES =
  'Keep this face, hair, skin and build exactly, and change only the clothes.';

function baseGuidance({ subject, baseUri, design }: Look): string {
  const isDressedForIt =
    subject.view && (subject.outfit === EVERYDAY || baseUri !== design.referenceImageUri);
  return isDressedForIt ? KEEP_ALL : CHANGE_CLOTHES;
}

/** A look is drawn without its own kept picture, which would pull it back to the old design. */
export function referencesOf(flow: Flow, look: Look): Reference[] {
  const { kind, name, sourceImageUris } = look.design;
  return [
    { label: name, uri: look.baseUri ?? '', guidance: baseGuidance(look) },
    ...sourceImageUris.map((uri, index) => ({
      label: `${name}, source ${index + 1}`,
      uri,
      guidance: `It is the creator's own picture of the ${kind}: follow its design.`,
    })),
    styleReference(kind === 'style' ? '' : flow.styleImageUri),
  ];
}

export function styleReference(uri: string): Reference {
  return {
    label: STYLE_NAME,
    uri,
    role: 'style',
    guidance: 'Take its palette, line and shading, and none of its content.',
  };
}

/** Each part is one labelled line, which is also how `sketch` finds it. */
export function promptOf(flow: Flow, look: Look): string {
  const { design, subject } = look;
  const { label, opening } = KINDS[design.kind];
  const isStyle = design.kind === 'style';
  const isDressed = subject.outfit && subject.outfit !== EVERYDAY;
  const { visualDescription } = design;
  const description = isDressed ? bodyAndClothes(visualDescription).body : visualDescription;
  const lines = [
    subject.view ? VIEW_OPENING : opening,
    !isStyle && `Name: ${design.name}`,
    `${label}: ${description}`,
    isDressed && `Outfit: ${subject.outfit}. ${look.outfitDescription}`,
    subject.view && VIEW_LINES[subject.view],
    !isStyle && flow.visualStyle.trim() && `Style: ${flow.visualStyle}`,
    ...referenceLines(referencesOf(flow, look)),
  ];
  return lines.flatMap((line) => (line ? oneLine(line) : [])).join('\n');
}
