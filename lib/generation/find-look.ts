import type { Subject } from '@/lib/assets/image.contract';
import type { Caller } from '@/lib/platform/caller';
import { AppError, invalidField } from '@/lib/rules/errors';
import { designById, designsOf, looksOf, styleOf, type Design, type Look } from '@/lib/rules/looks';
import { findByName, nameKey } from '@/lib/rules/names';
import { missingEntry } from '@/lib/rules/patches/missing';
import { outfitKeyOf } from '@/lib/rules/placement';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { byNameOrAlias } from '@/lib/series/find-entry';
import type { Flow } from '@/lib/series/flow.contract';

/** The design that a subject names by id, name or alias, if it names one. */
export function findDesign(flow: Flow, { kind, id, name }: Partial<Subject>): Design | undefined {
  if (kind === 'style') return styleOf(flow);
  const isOfKind = (one: Design): boolean => (kind ? one.kind === kind : one.kind !== 'style');
  const noun = kind ?? 'character';
  if (id) {
    const design = designById(flow, id);
    if (design && isOfKind(design)) return design;
    throw missingEntry(noun, `with the id ${id}`, designsOf(flow).filter(isOfKind));
  }
  if (!name) return undefined;
  const designs = designsOf(flow).filter(isOfKind);
  const design = byNameOrAlias(designs)(name);
  if (!design) throw missingEntry(noun, `named "${name}"`, designs);
  return design;
}

/** The one look that a subject names. Without an outfit or a view, that is its first. */
export function findLook(flow: Flow, subject: Subject): Look {
  const design = findDesign(flow, subject);
  if (!design) throw invalidField('subject', 'needs an id or a name');
  const looks = looksOf(flow, design);
  const { outfit = EVERYDAY, view } = subject;
  if (design.kind !== 'character') {
    if (!view && nameKey(outfit) === EVERYDAY) return looks[0];
    throw invalidField('subject', 'only a character has outfits and views');
  }
  const outfits = looks.flatMap((look) =>
    look.subject.view === view ? { look, name: look.subject.outfit ?? '' } : [],
  );
  const found =
    outfits.find(({ look }) => outfitKeyOf(look) === outfit) ?? findByName(outfits, outfit);
  if (!found) throw missingEntry('outfit', `named "${outfit}" for ${design.name}`, outfits);
  return found.look;
}

export function requireUnlockedFor(
  { keyId }: Caller,
  { name, locked }: Pick<Design, 'name' | 'locked'>,
): void {
  if (!keyId || !locked) return;
  throw new AppError(
    'forbidden',
    `${name} is approved and locked. Nothing was changed or bought.`,
    {
      next: 'Leave it as it is, or ask your user to unlock it in the studio.',
    },
  );
}
