import { MAX_NAME_LENGTH } from './limits';

export const EVERYDAY = 'everyday';
export const SPACESUIT = 'spacesuit';

/** Two names are the same name when their keys are equal. */
export function nameKey(name: string): string {
  // JavaScript has no case folding; a round trip through upper case also equates ß with ss.
  return name.normalize('NFKC').trim().toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');
}

/** Folds as a name does, except that a Greek sigma is the same wherever a word is cut. */
export function searchKey(text: string): string {
  return nameKey(text).replaceAll('ς', 'σ');
}

export function findByName<Entry extends { name: string }>(
  entries: readonly Entry[],
  name: string,
): Entry | undefined {
  const key = nameKey(name);
  return entries.find((entry) => nameKey(entry.name) === key);
}

/** The name itself if no entry has it, else the first free one of "Mara 2", "Mara 3" and so on. */
export function freeName(entries: readonly { name: string }[], name: string): string {
  const taken = new Set(entries.map((entry) => nameKey(entry.name)));
  let free = name;
  for (let number = 2; taken.has(nameKey(free)); number++) free = withSuffix(name, ` ${number}`);
  return free;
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
