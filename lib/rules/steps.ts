/** Long work that yields between its steps, so that a server can answer others: see `inSlices`. */
export type Steps<Result = void> = Generator<void, Result>;

/** Runs all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** As `map`, with a step for each item. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  change: (item: Item, index: number) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(change(item, results.length));
    yield;
  }
  return results;
}
