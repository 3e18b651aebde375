import { LIST_OF } from '@/lib/assets/placement.contract';
import type { Entry, Flow, Outfit } from '@/lib/flows/flow.contract';
import type { InputOf } from './call';

/** The address of one piece of text in a series. An entry is a character, a location or a prop. */
export type TextField = { flowId: string } & (
  | { name: 'name' | 'visualStyle' | 'spacesuitDesign'; entryId?: never; outfitId?: never }
  | { name: 'name' | 'visualDescription'; entryId: string; outfitId?: never }
  | { name: 'name' | 'description'; entryId: string; outfitId: string }
);

export function fieldKey({ flowId, entryId, outfitId, name }: TextField): string {
  return [flowId, entryId, outfitId, name].join('/');
}

/** An id starts with its kind. */
function listOf(entryId: string): 'characters' | 'locations' | 'props' {
  return Object.entries(LIST_OF).find(([kind]) => entryId.startsWith(kind))?.[1] ?? 'characters';
}

export function ownersOf(flow: Flow, field: TextField): { entry?: Entry; outfit?: Outfit } {
  const { entryId, outfitId } = field;
  if (entryId === undefined) return {};
  const entries: (Entry & { outfits?: Outfit[] })[] = flow[listOf(entryId)];
  const entry = entries.find(({ id }) => id === entryId);
  return { entry, outfit: entry?.outfits?.find(({ id }) => id === outfitId) };
}

/** Undefined once the entry or the outfit has been removed. */
export function readField(flow: Flow, field: TextField): string | undefined {
  if (field.entryId === undefined) return flow[field.name];
  const { entry, outfit } = ownersOf(flow, field);
  return field.outfitId === undefined ? entry?.[field.name] : outfit?.[field.name];
}

export function patchField(field: TextField, text: string): InputOf<'save_flow'> {
  const { flowId, entryId, outfitId } = field;
  const change = { [field.name]: text };
  if (entryId === undefined) return { flowId, ...change };
  const entry = outfitId === undefined ? change : { outfits: [{ id: outfitId, ...change }] };
  return { flowId, [listOf(entryId)]: [{ id: entryId, ...entry }] };
}

/** The studio trims names, which must not take a space away from under the cursor. */
export function isSameText(typed: string, saved: string | undefined): boolean {
  return typed === saved || typed.trim() === saved;
}
