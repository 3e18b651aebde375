/** More would bury the sentence that the list stands in. */
const MAX_NAMED = 12;

let format: Intl.ListFormat | undefined;

/** "a, b and c", each once. A long list ends in "and 5 more". */
export function inWords(items: string[]): string {
  const distinct = [...new Set(items)];
  const rest = distinct.length - MAX_NAMED;
  const named = rest > 0 ? [...distinct.slice(0, MAX_NAMED), `${rest} more`] : distinct;
  // Making one takes far longer than using it, and a plan lists names in each prompt.
  format ??= new Intl.ListFormat('en-GB');
  return format.format(named);
}
