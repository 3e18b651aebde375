import type { DesignKind } from '@/lib/assets/image.contract';
import type { Entry, FlowContent, Outfit } from '@/lib/series/flow.contract';
import {
  keptField,
  LIST_OF,
  STYLE_ID,
  STYLE_NAME,
  variantOf,
  VIEWS,
  type Place,
} from './placement';
import { EVERYDAY, wardrobeOf } from './wardrobe';

/** Anything in a series that gets a reference: a character, a location, a prop or the style. */
export type Design = Entry & { kind: DesignKind; outfits?: Outfit[] } & Partial<
    Pick<Outfit, 'turnaroundImageUri' | 'expressionsImageUri'>
  >;

/** One picture that a design can have. A character has one for each outfit and view. */
export interface Look extends Place {
  subject: Place['subject'] & { kind: DesignKind; name: string };
  design: Design;
  /** Empty for everyday clothes, which are part of the character's own description. */
  outfitDescription: string;
  keptUri: string;
  /** The kept picture that it is drawn from. Absent for a design's first look; empty until kept. */
  baseUri?: string;
}

export function styleOf(flow: FlowContent): Design {
  return {
    kind: 'style',
    id: STYLE_ID,
    name: STYLE_NAME,
    aliases: [],
    visualDescription: flow.visualStyle,
    referenceImageUri: flow.styleImageUri,
    sourceImageUris: flow.styleSourceImageUris,
    locked: flow.styleLocked,
  };
}

export function designsOf(flow: FlowContent): Design[] {
  return [
    styleOf(flow),
    ...flow.characters.map((entry) => ({ ...entry, kind: 'character' as const })),
    ...flow.locations.map((entry) => ({ ...entry, kind: 'location' as const })),
    ...flow.props.map((entry) => ({ ...entry, kind: 'prop' as const })),
  ];
}

export function designById(flow: FlowContent, id: string): Design | undefined {
  if (id === STYLE_ID) return styleOf(flow);
  for (const kind of ['character', 'location', 'prop'] as const) {
    const entry = flow[LIST_OF[kind]].find((one) => one.id === id);
    if (entry) return { ...entry, kind };
  }
  return undefined;
}

/** The design's own reference comes first. */
export function looksOf(flow: FlowContent, design: Design): [Look, ...Look[]] {
  const { kind, id, name, referenceImageUri: faceUri } = design;
  const first = { design, variant: EVERYDAY, outfitDescription: '', keptUri: faceUri };
  if (kind !== 'character') return [{ ...first, subject: { kind, id, name } }];
  const others = wardrobeOf(flow, design).flatMap((outfit) =>
    (outfit.key === EVERYDAY ? VIEWS : [undefined, ...VIEWS]).map((view) => ({
      design,
      subject: { kind, id, name, outfit: outfit.name, ...(view && { view }) },
      variant: variantOf(outfit.key, view),
      outfitDescription: outfit.description,
      keptUri: outfit[keptField(view)] ?? '',
      baseUri: (view && outfit.referenceImageUri) || faceUri,
    })),
  );
  return [{ ...first, subject: { kind, id, name, outfit: EVERYDAY } }, ...others];
}

/** Finds the look that a stored picture belongs to, unless its entry or outfit has been removed. */
export function lookFinder(flow: FlowContent): (place: Place) => Look | undefined {
  return ({ subject, variant }) => {
    const design = designById(flow, subject.id);
    return design && looksOf(flow, design).find((look) => look.variant === variant);
  };
}
