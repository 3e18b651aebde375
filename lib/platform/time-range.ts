const DAY_MS = 86_400_000;

/** The filter for a `from` and a `to`. A bare date as `to` includes that whole day, as people mean it. */
export function timeRange({ from, to }: { from?: string; to?: string }): { gte?: Date; lt?: Date } {
  return {
    gte: from ? new Date(from) : undefined,
    lt: to ? new Date(Date.parse(to) + (to.includes('T') ? 0 : DAY_MS)) : undefined,
  };
}
