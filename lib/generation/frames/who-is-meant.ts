import { inWords } from '@/lib/rules/list-in-words';
import type { Presence, Reference } from '@/lib/rules/presence/track-scene';
import type { Direction } from './direction';

/** More would be harder to read than the action itself. */
const MAX_LISTED = 8;

function withNeighbours(action: string, { start, end }: Reference): string {
  const [before = ''] = /\p{L}* ?$/u.exec(action.slice(Math.max(0, start - 20), start)) ?? [];
  const [after = ''] = /^ ?\p{L}*/u.exec(action.slice(end, end + 20)) ?? [];
  return (before + action.slice(start, end) + after).trim();
}

/** Whom the action's pronouns, nicknames and descriptions mean. The action itself stays as it is written. */
export function whoIsMeant(action: string, { references }: Presence): string {
  const wordOf = ({ start, end }: Reference): string => action.slice(start, end);
  const isNamed = (one: Reference): boolean =>
    one.kind === 'name' && one.names.join().toUpperCase().includes(wordOf(one).toUpperCase());
  // While only one person has been named, a pronoun for them is plain.
  const [first] = references;
  const plainCount =
    first && isNamed(first)
      ? references.findIndex(({ names }) => names.join() !== first.names.join())
      : 0;
  const vague = references.filter(
    (one, at) => !isNamed(one) && (one.kind !== 'pronoun' || (plainCount >= 0 && at >= plainCount)),
  );

  const meanings = new Map<string, Set<string>>();
  for (const one of references) {
    const word = wordOf(one).toLowerCase();
    meanings.set(word, (meanings.get(word) ?? new Set<string>()).add(one.names.join()));
  }
  const quotes = new Map<string, string[]>();
  for (const one of vague) {
    const isShared = meanings.get(wordOf(one).toLowerCase())?.size !== 1;
    const quote = `"${isShared ? withNeighbours(action, one) : wordOf(one)}"`;
    const own = quotes.get(inWords(one.names)) ?? [];
    const isNew = own.every((other) => other.toLowerCase() !== quote.toLowerCase());
    quotes.set(inWords(one.names), isNew && own.length < MAX_LISTED ? [...own, quote] : own);
  }
  const parts = [...quotes].slice(0, MAX_LISTED).map(([who, own]) => `${own.join(', ')} = ${who}`);
  return parts.length > 0 ? `${parts.join('; ')}.` : '';
}

/** The characters whom the prompt names, and the picture must not show. */
export function unseenIn({ presence, ongoing }: Direction): string {
  const { cast, speeches, references, viewer } = presence;
  const named = [
    ...(viewer ? [viewer] : []),
    ...references.flatMap(({ names, isShown }) => (isShown ? [] : names)),
    ...speeches.flatMap(({ speaker, isCharacter, isSeen, to }) => {
      if (!isSeen) return [];
      if (!isCharacter || cast.includes(speaker)) return to;
      // The cast's lines say that they listen to this speaker.
      return cast.length > 0 ? speaker : [];
    }),
    ...[...ongoing.postures, ...ongoing.justBefore].flatMap(({ people }) => people),
  ];
  return inWords(named.filter((name) => !cast.includes(name)));
}
