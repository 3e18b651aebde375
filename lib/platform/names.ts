export const EVERYDAY = 'everyday';
export const SPACESUIT = 'spacesuit';

/** Two names are the same name when their keys are equal. */
export function nameKey(name: string): string {
  // JavaScript has no case folding; a round trip through upper case also equates ß with ss.
  return name.normalize('NFKC').trim().toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');
}

export function findByName<Entry extends { name: string }>(
  entries: readonly Entry[],
  name: string,
): Entry | undefined {
  const key = nameKey(name);
  return entries.find((entry) => nameKey(entry.name) === key);
}

/** Enough to choose from, and short enough for an error message. */
const NAMES_IN_A_MESSAGE = 40;

export function quoteNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_IN_A_MESSAGE).map((name) => `"${name}"`);
  const rest = names.length - shown.length;
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
