import type { Verdict } from '@/lib/rules/likeness';
import type { Expected } from './comparison';

/** Of one candidate: the largest cast, under several references. The oldest gives way. */
export const MAX_OVERRULES = 200;

/**
 * A person's verdict, as a candidate stores it. It is about one reference, so it lapses when another
 * is kept and holds again when that is undone. A new version of the measure leaves it standing.
 */
export type Overrule = {
  /** The reference's. An archive renames a field of this name with its picture. */
  uri: string;
  /** Only on a frame: a design's candidate shows one character, whose id changes in a copy. */
  characterId?: string;
  verdict: Exclude<Verdict, 'unsure'>;
  by: string;
  at: string;
};

export function overrulesOf(stored: unknown): Overrule[] {
  return (stored ?? []) as Overrule[];
}

export function isAbout({ uri, characterId }: Overrule, expected: Expected): boolean {
  return (
    uri === expected.referenceUri && (characterId ?? expected.characterId) === expected.characterId
  );
}
