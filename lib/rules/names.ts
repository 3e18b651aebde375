import { MAX_NAME_LENGTH } from './limits';

/** Ignores case, and also takes the Turkish ı for i, since a capital I may stand for either. */
export function looseKey(name: string): string {
  // JavaScript has no case folding; a round trip through upper case also equates ß with ss.
  return name.normalize('NFKC').trim().toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');
}

/** Two names are the same name when their keys are equal. "Sıla" and "Sila" are two. */
export function nameKey(name: string): string {
  if (!name.includes('ı')) return looseKey(name);
  return name
    .trim()
    .replace(/[^ı\s]+/g, looseKey)
    .normalize('NFKC');
}

/** Accents, and the vowel signs of Hebrew and Arabic. The marks of other scripts make other letters. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u05b0-\u05bc\u064b-\u0652]/g;

/** What people type for letters that have no mark to take off. A sigma is the same wherever a word is cut. */
const TYPED_AS: Record<string, string> = {
  ς: 'σ',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  æ: 'ae',
  œ: 'oe',
  '’': "'",
};

/** Ignores case and accents. These keys are stored, so a change here needs a migration. */
export function searchKey(text: string): string {
  return looseKey(text)
    .normalize('NFD')
    .replace(OPTIONAL_MARKS, '')
    .normalize('NFC')
    .replace(/[ςøłđæœ’]/g, (letter) => TYPED_AS[letter] ?? letter);
}

/** In Turkish, I is the capital of ı, and İ that of i. */
const turkishKey = (name: string): string =>
  nameKey(name.replaceAll('I', 'ı').replaceAll('İ', 'i'));

const dotlessKey = (name: string): string => looseKey(name).replaceAll('i\u0307', 'i');

interface Named<Value> {
  name: string;
  value: Value;
}

/** Values by name, in any case. Of two with the same name, the later counts. */
export class NameMap<Value> {
  /** Together, newest first: those that differ at most in case and in the dot of an i. */
  readonly #alike = new Map<string, Named<Value>[]>();

  constructor(entries: Iterable<readonly [string, Value]> = []) {
    for (const [name, value] of entries) this.set(name, value);
  }

  #same(name: string): Named<Value> | undefined {
    const alike = this.#alike.get(dotlessKey(name));
    const by = (keyOf: (one: string) => string): Named<Value> | undefined =>
      alike?.find((one) => keyOf(one.name) === keyOf(name));
    return by(String) ?? by(turkishKey) ?? by(nameKey);
  }

  set(name: string, value: Value): void {
    const key = dotlessKey(name);
    const others = this.#alike.get(key)?.filter((one) => nameKey(one.name) !== nameKey(name));
    this.#alike.set(key, [{ name, value }, ...(others ?? [])]);
  }

  /** For a name that may be a new one: "SILA" finds Sıla, and "Sila" does not. */
  get(name: string): Value | undefined {
    return this.#same(name)?.value;
  }

  /** For a name that refers to someone: "Sila" finds Sıla too, if there is no Sila. */
  closest(name: string): Value | undefined {
    const found =
      this.#same(name) ??
      this.#alike.get(dotlessKey(name))?.find((one) => looseKey(one.name) === looseKey(name));
    return found?.value;
  }
}

export function findByName<Entry extends { name: string }>(
  entries: readonly Entry[],
  name: string,
): Entry | undefined {
  const key = looseKey(name);
  const alike = entries.filter((entry) => looseKey(entry.name) === key);
  return alike.find((entry) => nameKey(entry.name) === nameKey(name)) ?? alike[0];
}

/** The name itself if no entry has it, else the first free one of "Mara 2", "Mara 3" and so on. */
export function freeName(entries: readonly { name: string }[], name: string): string {
  const taken = new Set(entries.map((entry) => nameKey(entry.name)));
  let free = name;
  for (let number = 2; taken.has(nameKey(free)); number++) free = withSuffix(name, ` ${number}`);
  return free;
}

/** The studio's own ids are random, so their end is enough. Any other was chosen to be read. */
const markOf = (id: string): string => (/_[0-9a-f]{20}$/.test(id) ? `#${id.slice(-4)}` : `(${id})`);

/** A name from `tellApart`, and its mark if that is from a random id. */
export function splitMark(marked: string): [name: string, mark: string] {
  const at = marked.search(/( #[0-9a-f]{4})?$/);
  return [marked.slice(0, at), marked.slice(at)];
}

/** Marks the names that several entries share. A mark comes from the id, so it is the same in every list. */
export function tellApart<Field extends string, Entry extends Record<Field, string>>(
  entries: readonly Entry[],
  field: Field,
  idOf: (entry: Entry) => string,
): Entry[] {
  const uses = new Map<string, number>();
  for (const key of entries.map((entry) => nameKey(entry[field])))
    uses.set(key, (uses.get(key) ?? 0) + 1);
  return entries.map((entry) =>
    uses.get(nameKey(entry[field])) === 1
      ? entry
      : { ...entry, [field]: `${entry[field]} ${markOf(idOf(entry))}` },
  );
}

/** Shortens the name where both would not fit. */
export function withSuffix(name: string, suffix: string): string {
  return name.slice(0, MAX_NAME_LENGTH - suffix.length).replace(/\p{Surrogate}$/u, '') + suffix;
}

/** Enough to choose from, and short enough for an error message. */
const NAMES_IN_A_MESSAGE = 40;

export function quoteNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_IN_A_MESSAGE).map((name) => `"${name}"`);
  const rest = names.length - shown.length;
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
