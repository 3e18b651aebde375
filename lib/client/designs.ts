import type { DesignKind, Subject } from '@/lib/assets/image.contract';
import { designById, looksOf, type Design, type Look } from '@/lib/rules/looks';
import { findByName } from '@/lib/rules/names';
import { newEntryId } from '@/lib/rules/patches/entry-id';
import { keepPatch, LIST_OF, outfitKeyOf, type Place } from '@/lib/rules/placement';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import type { Entry, Flow } from '@/lib/series/flow.contract';
import type { SeriesPatch } from './edits/editor';
import { paths } from './paths';
import type { TextField } from './text-field';

export const KIND_WORDS: Record<DesignKind, { noun: string; hint: string; example: string }> = {
  character: {
    noun: 'character',
    hint: 'Age, skin, hair, build and everyday clothes.',
    example:
      'A woman in her forties with brown skin, short grey curls, round glasses and a green jacket',
  },
  location: {
    noun: 'location',
    hint: 'The kind of place, its colours, weather and time of day.',
    example: 'A lighthouse on a rocky coast at dusk, under a clearing sky',
  },
  prop: {
    noun: 'prop',
    hint: 'The object, its material, colours and wear.',
    example: 'A dented brass lantern with green glass',
  },
  style: {
    noun: 'style',
    hint: 'Medium, line, colour and light. Every prompt carries it.',
    example: 'Flat editorial illustration, warm colours and soft shading',
  },
};

export const VIEW_LABELS = { turnaround: 'Turnaround', expressions: 'Expressions' };

export function outfitLabel(outfit = EVERYDAY): string {
  if (outfit === EVERYDAY) return 'Everyday';
  return outfit === SPACESUIT ? 'Spacesuit' : outfit;
}

/** What sets a look apart from its design's own reference. Empty for that one. */
export function lookLabel({ outfit = EVERYDAY, view }: Subject): string {
  const parts = [outfit !== EVERYDAY && outfitLabel(outfit), view && VIEW_LABELS[view]];
  return parts.filter(Boolean).join(' · ');
}

/** "Mara · Gala" */
export function subjectLabel(subject: Subject): string {
  return [subject.name, lookLabel(subject)].filter(Boolean).join(' · ');
}

/** A shot can keep a picture that is no candidate, and so has no number. */
export function optionLabel({ number }: { number: number }): string {
  return number > 0 ? `Option ${number}` : 'The kept frame';
}

/** By ids alone, so that a request stays the same through a rename. */
export function subjectByIds(look: Look): Subject {
  const { kind, id, view } = look.subject;
  return kind === 'character' ? { kind, id, outfit: outfitKeyOf(look), view } : { kind, id };
}

/** The look that a subject names, or its design's first if that outfit has gone. */
export function findLook(flow: Flow, subject: Subject): Look | undefined {
  const design = designById(flow, subject.id ?? '');
  const looks = design && looksOf(flow, design);
  return looks?.find((one) => lookLabel(one.subject) === lookLabel(subject)) ?? looks?.[0];
}

export function lookPath(flowId: string, place: Place): string {
  const outfit = outfitKeyOf(place);
  const { id, view } = place.subject;
  return paths.entry(flowId, id, { outfit: outfit === EVERYDAY ? undefined : outfit, view });
}

export function descriptionField(flowId: string, { kind, id }: Design): TextField {
  return kind === 'style'
    ? { flowId, name: 'visualStyle' }
    : { flowId, entryId: id, name: 'visualDescription' };
}

/** Adds an entry by that name, unless the series has one. */
export function addNamed(
  kind: keyof typeof LIST_OF,
  name: string,
): (flow: Flow) => SeriesPatch | undefined {
  const [list, id] = [LIST_OF[kind], newEntryId(kind)];
  return (flow) =>
    findByName(flow[list], name) ? undefined : { newIds: [id], [list]: [{ id, name }] };
}

/**
 * Wraps `keepPatch`. The spacesuit outfit is created with its first picture, so it gets its id
 * here.
 */
export function keepInLook(look: Look, uri: string): (flow: Flow) => SeriesPatch {
  return ({ characters }) => {
    const patch = keepPatch(look, uri);
    const wearer = characters.find(({ id }) => id === look.design.id);
    if (!wearer || outfitKeyOf(look) !== SPACESUIT || findByName(wearer.outfits, SPACESUIT))
      return patch;
    const id = newEntryId('outfit');
    const suit = { ...patch.characters?.[0]?.outfits?.[0], id };
    return { newIds: [id], characters: [{ id: wearer.id, outfits: [suit] }] };
  };
}

export function designPatch(
  { kind, id }: Design,
  change: Partial<Pick<Entry, 'locked' | 'sourceImageUris'>>,
): SeriesPatch {
  return kind === 'style'
    ? { styleLocked: change.locked, styleSourceImageUris: change.sourceImageUris }
    : { [LIST_OF[kind]]: [{ id, ...change }] };
}
