import type { Flow } from '@/lib/flows/flow.contract';
import type { InputOf } from './call';

/** The address of one piece of text in a series. */
export type TextField = { flowId: string } & (
  | { name: 'name' | 'visualStyle' | 'spacesuitDesign'; characterId?: never; outfitId?: never }
  | { name: 'name' | 'visualDescription'; characterId: string; outfitId?: never }
  | { name: 'name' | 'description'; characterId: string; outfitId: string }
);

export function fieldKey({ flowId, characterId, outfitId, name }: TextField): string {
  return [flowId, characterId, outfitId, name].join('/');
}

/** Undefined once the character or the outfit has been removed. */
export function readField(flow: Flow, field: TextField): string | undefined {
  if (field.characterId === undefined) return flow[field.name];
  const character = flow.characters.find(({ id }) => id === field.characterId);
  if (field.outfitId === undefined) return character?.[field.name];
  return character?.outfits.find(({ id }) => id === field.outfitId)?.[field.name];
}

export function patchField(field: TextField, text: string): InputOf<'save_flow'> {
  const { flowId, characterId, outfitId } = field;
  const change = { [field.name]: text };
  if (characterId === undefined) return { flowId, ...change };
  const character = outfitId === undefined ? change : { outfits: [{ id: outfitId, ...change }] };
  return { flowId, characters: [{ id: characterId, ...character }] };
}

/** The studio trims names, which must not take a space away from under the cursor. */
export function isSameText(typed: string, saved: string | undefined): boolean {
  return typed === saved || typed.trim() === saved;
}
