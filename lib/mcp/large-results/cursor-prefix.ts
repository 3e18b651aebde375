/** Tells a truncated result's cursors from a list's own, which are digits or base64url. */
export const PAGE_PREFIX = 'page.';
