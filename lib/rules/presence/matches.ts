/**
 * As `matchAll`, which copies its pattern at each call. Over the short texts of thousands of shots
 * that costs more than the matching. The pattern is global, and never matches nothing.
 */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
