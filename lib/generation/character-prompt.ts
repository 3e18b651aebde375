import type { Character, Flow } from '@/lib/flows/flow.contract';
import { EVERYDAY } from '@/lib/platform/names';
import type { Look } from './find-look';

export interface Reference {
  label: string;
  uri: string;
  /** Tells the model what to take from the picture. */
  role: string;
}

/** A new everyday look is drawn without the kept one, which would pull it back to the old design. */
export function characterReferences(character: Character, look: Look): Reference[] {
  const kept = look.variant === EVERYDAY ? [] : [character.referenceImageUri].filter(Boolean);
  return [
    ...kept.map((uri) => ({
      label: character.name,
      uri,
      role: 'Keep this face, hair, skin and build exactly, and change only the clothes.',
    })),
    ...character.sourceImageUris
      .filter((uri) => !kept.includes(uri))
      .map((uri, index) => ({
        label: `${character.name}, source ${index + 1}`,
        uri,
        role: "It is the creator's own picture of the character: follow its design.",
      })),
  ];
}

const SHEET =
  'A character reference sheet for an illustrated series: one full-length figure in a relaxed standing pose, beside a large portrait of the same face, on a plain backdrop, with no lettering.';

/** Each part is one labelled line, which is also how `sketch` finds it. */
export function characterPrompt(
  flow: Flow,
  character: Character,
  look: Look,
  references: Reference[],
): string {
  const lines = [
    SHEET,
    `Name: ${character.name}`,
    `Character: ${character.visualDescription}`,
    look.variant !== EVERYDAY && `Outfit: ${look.name}. ${look.description}`,
    flow.visualStyle.trim() && `Style: ${flow.visualStyle}`,
    ...references.map(({ label, role }, index) => `Reference ${index + 1} shows ${label}. ${role}`),
  ];
  return lines
    .flatMap((line) =>
      line
        ? line
            .trim()
            .split(/[\r\n]+/)
            .join(' ')
        : [],
    )
    .join('\n');
}
