import type { InputRole } from './job-kinds';

export interface Reference {
  label: string;
  /** Empty where there is none to send. */
  uri: string;
  /** Default: `identity`. */
  role?: InputRole;
  /** The sentence that tells the model what to take from the picture. */
  guidance?: string;
}

/** The words and the pictures that go to a model. */
export interface Brief {
  prompt: string;
  references: Reference[];
}

/** How a caller departs from the usual drawing of a subject. */
export interface Wishes {
  /** Replaces the usual one. */
  prompt?: string;
  instruction?: string;
  /** The uri of a candidate to stay close to. */
  like?: string;
  /** The uris of further pictures. */
  references?: string[];
}

/** `sketch` knows these references by their labels. */
export const TO_EDIT = 'Picture to edit';
export const TO_FIX = 'Picture to fix';
export const TO_RESEMBLE = 'More like this';

export function oneLine(text: string): string {
  return text.trim().replace(/[\r\n]+/g, ' ');
}

/** The pictures to send: each once, under the label of its first role. */
export function withoutRepeats(references: Reference[]): Reference[] {
  return references.filter(
    ({ uri }, index) => uri && references.findIndex((one) => one.uri === uri) === index,
  );
}

/** A line for each role, so a picture that has two is named twice. */
export function referenceLines(references: Reference[]): string[] {
  const sent = withoutRepeats(references);
  return references
    .filter(({ uri }) => uri)
    .map((reference) => {
      const { label, uri, guidance } = reference;
      const start = `Reference ${sent.findIndex((one) => one.uri === uri) + 1} shows ${oneLine(label)}`;
      return sent.includes(reference)
        ? `${start}. ${guidance}`
        : `${start} too. For that: ${guidance}`;
    });
}

function addedReferences({ like = '', references = [] }: Wishes): Reference[] {
  return [
    {
      label: TO_RESEMBLE,
      uri: like,
      role: 'continuity',
      guidance: 'Stay close to this design, and vary only its details.',
    },
    ...references.map((uri, index) => ({
      label: `Added picture ${index + 1}`,
      uri,
      guidance: 'Use it as a guide.',
    })),
  ];
}

/** What is sent instead of the usual. A button works this out too, to show its price. */
export function withWishes(usual: Brief, wishes: Wishes): Brief {
  const references = [...usual.references, ...addedReferences(wishes)];
  const prompt = [
    wishes.prompt ?? usual.prompt,
    ...referenceLines(references).slice(usual.references.length),
    ...(wishes.instruction?.trim() ? [`Direction: ${oneLine(wishes.instruction)}`] : []),
  ].join('\n');
  return { prompt, references: withoutRepeats(references) };
}
