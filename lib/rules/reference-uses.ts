import { quoteNames } from './names';

/** What can be done with a reference picture, other than following it. */
export const REFERENCE_USES = ['start_image', 'outside_mask', 'ignored'] as const;
export type ReferenceUse = (typeof REFERENCE_USES)[number];

const NOTES: Record<ReferenceUse, string> = {
  start_image:
    'Cropped to fit and painted over. Its layout and colours remain, and a face or a style is not kept.',
  outside_mask: 'Kept outside the mask. Inside it, Sketch draws from the words alone.',
  ignored: 'Ignored, at no charge. Sketch follows only its own pictures, and not all of those.',
};

export interface DescribedUse {
  use?: ReferenceUse;
  note?: string;
}

/** Empty for a picture that the model follows. */
export function describeUse(use: ReferenceUse | null | undefined): DescribedUse {
  return use ? { use, note: NOTES[use] } : {};
}

/** One warning for each use among these references, which names them. */
export function warningsAbout(references: (DescribedUse & { label: string })[]): string[] {
  return REFERENCE_USES.flatMap((use) => {
    const labels = new Set(references.flatMap((one) => (one.use === use ? one.label : [])));
    return labels.size > 0 ? `${quoteNames([...labels])}: ${NOTES[use]}` : [];
  });
}
